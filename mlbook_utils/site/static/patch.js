// Makes an element's children match `nodes`: text, or SVG in the form that `site/film.py` gives.
// What is kept from the last call needs no new style, layout or paint.
(() => {
  const SVG = "http://www.w3.org/2000/svg";
  const drawn = new WeakMap(); // for each parent, the nodes that it shows
  const tagOf = (node) => (typeof node === "string" ? "#text" : node[0]);

  mlbook.patch = function patch(parent, nodes) {
    // Of what the page came with, only text is kept, so that a screen reader doesn't repeat it.
    const before = drawn.get(parent) ?? [...parent.childNodes].map((child) => child.data ?? []);
    drawn.set(parent, nodes);
    let child = parent.firstChild;
    nodes.forEach((node, at) => {
      const tag = tagOf(node);
      let old = before[at];
      if (old === undefined || tagOf(old) !== tag) {
        const fresh = tag === "#text" ? new Text() : document.createElementNS(SVG, tag);
        child ? child.replaceWith(fresh) : parent.append(fresh);
        [child, old] = [fresh, [tag, {}]];
      }
      if (node !== old && tag === "#text") child.data = node;
      else if (node !== old) {
        for (const name in old[1]) if (!(name in node[1])) child.removeAttribute(name);
        for (const name in node[1]) if (node[1][name] !== old[1][name]) child.setAttribute(name, node[1][name]);
        if (node.length > 2 || old.length > 2) patch(child, node.slice(2));
      }
      child = child.nextSibling;
    });
    for (let extra = before.length - nodes.length; extra > 0; extra--) parent.lastChild.remove();
  };
})();
