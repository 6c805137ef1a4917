// Checks the numbers of an exercise on paper, against the table that each box carries.
(() => {
  const { progress, showVerdict } = mlbook;
  const UNREADABLE = "Type one number, such as 0.25, 25% or 1/4.";

  // A number with either decimal mark. Throws what to tell the reader if it is not one.
  function plainNumber(text) {
    if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
      throw `Is that ${text.replace(",", "")} or ${text.replace(",", ".")}? Type the one that you mean.`;
    }
    if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) text = text.replaceAll(",", "");
    if (/^[-+]?[1-9]\d{0,2}(\.\d{3})+,\d*$/.test(text)) text = text.replaceAll(".", "");
    if (/^[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d*)?$/.test(text)) text = text.replaceAll(" ", "");
    if (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text)) throw UNREADABLE;
    return Number(text.replace(",", "."));
  }

  function read(typed) {
    const text = typed.normalize("NFKC").replace(/[−–]/g, "-").replace("⁄", "/").trim();
    const parts = text.replace(/%$/, "").split("/").map((part) => plainNumber(part.trim()));
    const value = parts[0] / (parts[1] ?? 1) / (text.endsWith("%") ? 100 : 1);
    if (parts.length > 2 || !(Math.abs(value) < 1e300)) throw UNREADABLE;
    return value;
  }

  function verdictFor(box) {
    if (!box.value.trim()) return "Not tried yet.";
    try {
      const value = read(box.value);
      return JSON.parse(box.dataset.bands).find(([low, high]) => low <= value && value <= high)[2];
    } catch (advice) {
      return advice;
    }
  }

  for (const form of document.querySelectorAll("form.by-hand")) {
    const { name, edition } = form.dataset;
    const boxes = [...form.querySelectorAll("input")];
    const show = (box, text) => showVerdict(box.closest(".number").querySelector(".verdict"), text);

    function check() {
      for (const box of boxes) show(box, verdictFor(box));
      if (boxes.every((box) => verdictFor(box).startsWith("Correct!"))) progress.update(name, { passed: edition });
    }

    form.addEventListener("input", ({ target }) => {
      show(target, "");
      progress.update(name, { answers: { ...progress.get(name).answers, [target.name]: target.value } });
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      check();
    });
    progress.listen((elsewhere) => {
      for (const box of elsewhere ? boxes : []) {
        box.value = progress.get(name).answers?.[box.name] ?? "";
        show(box, box.value && progress.isDone(name) ? verdictFor(box) : "");
      }
    });
  }
})();
