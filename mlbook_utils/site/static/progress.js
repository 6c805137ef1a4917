// A reader's work, kept in this browser. docs/progress.md describes the format.
(() => {
  const [FORMAT, VERSION] = ["mlbook-progress", 1];
  const PREFIX = `${FORMAT}-${VERSION}:`;
  const editions = new Map(Object.values(mlbook.catalog).flatMap((page) => Object.entries(page.editions)));
  const unsaved = new Map(); // What the browser would not store lives on until the page closes.
  const listeners = [];
  let trouble = "";

  const isObject = (value) => value?.constructor === Object;
  const isText = (value) => typeof value === "string";
  const isRecord = (record) =>
    isObject(record) &&
    ["code", "choice", "passed", "page", "anchor"].every((field) => isText(record[field] ?? "")) &&
    isObject(record.answers ?? {}) &&
    Object.values(record.answers ?? {}).every(isText);
  const isDone = (name, record = get(name)) => editions.has(name) && record.passed === editions.get(name);

  // Even reading `localStorage` throws where a browser blocks it.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch (error) {
      const cause = error.name === "QuotaExceededError" ? "has no room left" : "doesn't let the book store anything";
      trouble = `This browser ${cause}, so new work will be gone when you leave this page.`;
    }
  }

  function get(name) {
    if (unsaved.has(name)) return unsaved.get(name);
    try {
      const record = JSON.parse(withStorage((storage) => storage.getItem(PREFIX + name)) ?? "{}");
      return isRecord(record) ? record : {};
    } catch {
      return {};
    }
  }

  const keys = () => withStorage(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
  const names = () => [...new Set([...keys().map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
  const announce = (elsewhere) => listeners.forEach((listener) => listener(elsewhere));

  // Each record has a key of its own, so that two tabs never write over each other's work.
  function store(name, changes) {
    unsaved.set(name, { ...get(name), ...changes });
    for (const [name, record] of unsaved) {
      withStorage((storage) => {
        storage.setItem(PREFIX + name, JSON.stringify(record));
        unsaved.delete(name);
      });
    }
  }

  function parse(text) {
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      throw new Error("That file is damaged, or isn't one that this page saved.");
    }
    if (file?.format !== FORMAT) throw new Error("That file isn't one that this page saved.");
    if (file.version > VERSION) throw new Error("That file is from a newer edition of the book. Load it there.");
    if (file.version !== VERSION || !isObject(file.work)) throw new Error("That file is damaged.");
    const work = Object.entries(file.work);
    const damaged = work.find(([, record]) => !isRecord(record));
    if (damaged) throw new Error(`That file is damaged, at “${damaged[0].slice(0, 80)}”.`);
    return work;
  }

  mlbook.progress = {
    get,
    isDone,
    trouble: () => (unsaved.size ? trouble : ""),
    // `listener` hears of every change, and whether it came from outside this page's forms.
    listen(listener) {
      listeners.push(listener);
      listener(true);
    },
    update(name, changes) {
      store(name, changes);
      if (editions.has(name) && mlbook.page in mlbook.catalog) store("place", { page: mlbook.page, anchor: name });
      announce(false);
    },
    download() {
      const work = Object.fromEntries(names().map((name) => [name, get(name)]));
      const text = JSON.stringify({ format: FORMAT, version: VERSION, work }, null, 1);
      mlbook.download(`${FORMAT}.json`, "application/json", text);
    },
    // Adds a saved file's work to what is here. Gives the code that it would have replaced.
    merge(text) {
      const clashes = [];
      for (const [name, theirs] of parse(text)) {
        const ours = get(name);
        const [lesser, better] = isDone(name, theirs) && !isDone(name) ? [ours, theirs] : [theirs, ours];
        const answers = (ours.answers || theirs.answers) && { ...lesser.answers, ...better.answers };
        const code = ours.code ?? theirs.code;
        store(name, { ...lesser, ...better, answers, code });
        if (code !== (theirs.code ?? code)) clashes.push({ name, ours: code, theirs: theirs.code });
      }
      announce(true);
      return clashes;
    },
    clear() {
      unsaved.clear();
      for (const key of keys()) localStorage.removeItem(key);
      announce(true);
    },
  };

  addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && announce(true));
  addEventListener("pageshow", ({ persisted }) => persisted && announce(true));
  addEventListener("beforeunload", (event) => {
    if ([...unsaved.values()].some((record) => record.code)) event.preventDefault();
  });
})();
