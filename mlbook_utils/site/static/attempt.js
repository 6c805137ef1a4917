// A code exercise: an editor, and a button that puts its code to the notebook's own check.
(() => {
  const { element, progress, python, root, runtime, showVerdict } = mlbook;
  const HELP = "Ctrl+Enter checks. Esc, then Tab, leaves the editor.";
  mlbook.attempts = {}; // by the name of the function, for a playground that it can drive
  let codeMirror;
  const loadCodeMirror = () =>
    (codeMirror ??= new Promise((onload) => {
      document.head.append(element("script", { src: root + runtime.editor, onload }));
    }));

  // It serves until CodeMirror arrives, and for good in a site that was built without it.
  function plainEditor(textarea, onEdit) {
    const fit = () => (textarea.rows = textarea.value.split("\n").length);
    textarea.addEventListener("input", () => (fit(), onEdit()));
    const type = (text) => (textarea.focus(), document.execCommand("insertText", false, text));
    return {
      read: () => textarea.value,
      write(code) {
        textarea.value = code;
        fit();
      },
      undo: () => (textarea.focus(), document.execCommand("undo")),
      indent: () => type("    "),
      blame() {},
    };
  }

  function missingLibrary(verdict, notebook) {
    const [, name] = verdict.match(/ModuleNotFoundError: No module named '([\w.]+)'/) ?? [];
    if (!name) return [];
    const what = name.startsWith("mlbook_utils") ? "That part of mlbook_utils" : name;
    const link = element("a", { href: notebook, download: "" }, "the notebook");
    const words = `${what} isn't in this page, which has Python and NumPy: all that the exercise needs. `;
    return [element("p", {}, words, "For pandas, scikit-learn and the rest, use ", link, ".")];
  }

  for (const form of document.querySelectorAll("form.attempt")) {
    const { name, edition, check } = form.dataset;
    const exercise = JSON.parse(form.dataset.exercise);
    const help = element("span", { className: "help", id: `${name}-help` }, HELP);
    const textarea = element("textarea", {
      role: "textbox",
      ariaLabel: `Your code for ${exercise.title}`,
      spellcheck: false,
      autocapitalize: "off",
      wrap: "off",
    });
    textarea.setAttribute("aria-describedby", help.id);
    const frame = element("div", { className: "editor" }, textarea);
    const loading = element("span", { className: "loading" });
    const printed = element("pre", { className: "printed", hidden: true, tabIndex: 0 });
    const verdict = element("div", { className: "verdict", role: "status" });
    const button = (text, onclick, className = "") => element("button", { type: "button", onclick, className }, text);
    let editor = plainEditor(textarea, save);
    let [checking, again] = [false, false];

    function save() {
      const code = editor.read();
      progress.update(name, { code: code === exercise.starter ? undefined : code });
      verdict.classList.add("stale");
    }

    function reset() {
      editor.write(exercise.starter);
      save();
      printed.hidden = true;
      showVerdict(verdict, "This is the starter again. Undo brings your code back.");
    }

    async function getReady() {
      try {
        await python.ready((share) => (loading.textContent = `Loading Python: ${Math.round(100 * share)}%`));
      } finally {
        loading.textContent = "";
      }
    }

    async function run() {
      showVerdict(verdict, "Checking…");
      printed.hidden = true;
      try {
        await getReady();
        const code = editor.read();
        const values = [exercise.checkCell, check, exercise.function, code];
        const [text, line, output] = await python.call("exercises.attempt:attempt", ...values);
        Object.assign(printed, { textContent: output, hidden: !output });
        showVerdict(verdict, text, ...missingLibrary(text, exercise.notebook));
        if (code === editor.read()) editor.blame(line);
        else verdict.classList.add("stale");
        if (text.startsWith("Correct!")) progress.update(name, { passed: edition });
      } catch (error) {
        if (!(error instanceof python.Trouble)) throw error;
        showVerdict(verdict, error.message);
      }
    }

    form.append(
      frame,
      element(
        "div",
        { className: "actions" },
        element("button", { type: "submit" }, "Check"),
        button("Undo", () => (editor.undo(), save())),
        button("Reset", reset),
        button("Indent", () => editor.indent(), "for-touch"),
        loading,
        help,
      ),
      verdict,
      printed,
    );
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      // A second press waits its turn, and many more presses don't queue up.
      if ((again = checking)) return;
      checking = true;
      try {
        do {
          again = false;
          const code = editor.read();
          await run();
          again &&= code !== editor.read();
        } while (again);
      } finally {
        checking = false;
      }
    });
    form.addEventListener("keydown", (event) => {
      event.stopPropagation(); // The theme would take "/" and the arrows for its shortcuts.
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        form.requestSubmit();
      }
    });
    if (python.whyOff()) showVerdict(verdict, python.whyOff());
    else frame.addEventListener("focusin", () => getReady().catch(() => {})); // Check will report it.

    progress.listen((elsewhere) => {
      const code = progress.get(name).code ?? exercise.starter;
      if (elsewhere && code !== editor.read()) editor.write(code);
    });

    mlbook.attempts[exercise.function] = {
      name,
      read: () => [exercise.checkCell, editor.read()],
      onCheck: (listener) => form.addEventListener("submit", listener),
      addButton: (text, onclick) => loading.before(button(text, onclick)),
    };

    if (runtime) {
      const nearby = new IntersectionObserver(
        async (sightings) => {
          if (!sightings.some((sighting) => sighting.isIntersecting)) return;
          nearby.disconnect();
          await loadCodeMirror();
          editor = mlbook.codeMirror(textarea, save);
        },
        { rootMargin: "800px" },
      );
      nearby.observe(form);
    }
  }
})();
