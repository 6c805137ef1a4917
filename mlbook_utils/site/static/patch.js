// Makes an element's SVG children match `nodes`, in the form that `site/film.py` gives.
// What is kept from the last call needs no new style, layout or paint.
mlbook.patch = function patch(parent, nodes) {
  if (!parent.drawn) parent.replaceChildren();
  const before = parent.drawn ?? [];
  const children = [...parent.childNodes];
  parent.drawn = nodes;
  nodes.forEach((node, at) => {
    let [old, child] = [before[at], children[at]];
    if (node === old) return;
    if (typeof node === "string" || typeof old === "string" || node[0] !== old?.[0]) {
      const fresh = typeof node === "string" ? new Text(node) : document.createElementNS("http://www.w3.org/2000/svg", node[0]);
      child ? child.replaceWith(fresh) : parent.append(fresh);
      if (typeof node === "string") return;
      [old, child] = [[node[0], {}], fresh];
    }
    for (const name in old[1]) if (!(name in node[1])) child.removeAttribute(name);
    for (const name in node[1]) if (node[1][name] !== old[1][name]) child.setAttribute(name, node[1][name]);
    if (node.length > 2 || old.length > 2) patch(child, node.slice(2));
  });
  for (const child of children.slice(nodes.length)) child.remove();
};
