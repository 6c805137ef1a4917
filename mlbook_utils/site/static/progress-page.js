// The page "Your progress": what is done, and saving, loading and clearing it.
(() => {
  const { catalog, element, progress, root } = mlbook;
  const holder = document.querySelector(".progress-page");
  if (!holder) return;
  const MOST_BYTES = 10_000_000;
  const status = element("p", { role: "status" });
  const clashes = element("div");
  const button = (text, onclick) => element("button", { type: "button", onclick }, text);

  async function load() {
    const [file] = picker.files;
    if (!file) return;
    clashes.replaceChildren();
    try {
      if (file.size > MOST_BYTES) throw new Error("That file is over 10 MB, so this page didn't save it.");
      const found = progress.merge(await file.text());
      clashes.append(...found.map(choice));
      status.textContent = "The file's work has been added to what was here.";
      if (found.length) status.append(" Where the two have different code, yours was kept. Choose below.");
    } catch (error) {
      status.textContent = `${error.message} Nothing was changed.`;
    }
    picker.value = "";
  }

  function choice({ name, ours, theirs }) {
    const version = (title, code, action) =>
      element(
        "div",
        {},
        element("p", {}, title),
        element("pre", { tabIndex: 0 }, code),
        button(action, () => {
          progress.update(name, { code });
          box.remove();
        }),
      );
    const box = element(
      "fieldset",
      { className: "clash" },
      element("legend", {}, name.replace("-", ": ").replaceAll("-", " ")),
      version("In this browser", ours, "Keep this one"),
      version("In the file", theirs, "Use the file's"),
    );
    return box;
  }

  function clear() {
    if (!confirm("Erase all your code, answers and quiz results from this browser?")) return;
    progress.clear();
    clashes.replaceChildren();
    status.textContent = "Your work has been erased from this browser.";
  }

  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: load });
  const total = element("p");
  const list = element("ul", { className: "tallies" });
  holder.replaceChildren(
    element(
      "div",
      { className: "actions" },
      button("Save to a file", progress.download),
      button("Load a file", () => picker.click()),
      button("Clear", clear),
      picker,
    ),
    status,
    clashes,
    total,
    list,
  );

  progress.listen(() => {
    const rows = Object.entries(catalog).map(([page, { title }]) => ({ page, title, ...mlbook.tally(page) }));
    const sum = (field) => rows.reduce((sum, row) => sum + row[field], 0);
    total.textContent = `You have done ${sum("done")} of the ${sum("all")} exercises and questions that check themselves here.`;
    list.replaceChildren(
      ...rows.map(({ page, title, done, all }) =>
        element(
          "li",
          {},
          element("a", { href: `${root}${page}.html` }, title),
          element("progress", { max: all, value: done, ariaHidden: "true" }),
          element("span", {}, `${done} of ${all}`),
        ),
      ),
    );
  });
})();
