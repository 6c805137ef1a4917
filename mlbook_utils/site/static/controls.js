// The sliders, menus and play buttons under a lab or a playground.
// `canPlay` says whether the picture is keeping up. Gives a way to read and set them.
mlbook.mountControls = (figure, onChange, canPlay) => {
  const form = figure.querySelector("form");
  const controls = [...form.querySelectorAll("input, select")];
  const sliders = [...form.querySelectorAll(".lab-slider")].map((box) => box.querySelectorAll("input, .lab-value > *"));
  const caption = figure.querySelector("[role=status]");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let stopPlaying;

  const position = (control) => Number(control.type === "checkbox" ? control.checked : control.value);
  const texts = (control) =>
    control.type === "checkbox"
      ? ["no", "yes"]
      : control.options
        ? [...control.options].map((option) => option.text)
        : (control.texts ??= JSON.parse(control.dataset.texts));

  function changed() {
    for (const [slider, value] of sliders) {
      const text = texts(slider)[slider.value];
      if (slider.ariaValueText !== text) mlbook.patch(value, [(slider.ariaValueText = text)]);
    }
    onChange();
  }

  for (const button of form.querySelectorAll(".lab-play")) {
    const slider = button.parentElement.querySelector("input");
    // With reduced motion, the button takes one step for each press.
    const rest = () => (button.textContent = calm.matches ? "Step" : "Play");
    const step = () => {
      slider.value = (position(slider) + 1) % texts(slider).length;
      changed();
    };
    rest();
    calm.addEventListener("change", rest);
    slider.addEventListener("input", () => stopPlaying?.());
    button.addEventListener("click", () => {
      const pausing = button.textContent === "Pause";
      stopPlaying?.();
      if (pausing) return;
      step();
      if (calm.matches) return;
      const timer = setInterval(() => {
        if (slider.value === slider.max) stopPlaying();
        else if (canPlay()) step();
      }, button.dataset.pause);
      button.textContent = "Pause";
      caption.ariaLive = "off"; // a screen reader couldn't keep up
      stopPlaying = () => {
        clearInterval(timer);
        rest();
        caption.ariaLive = "polite";
        stopPlaying = undefined;
      };
    });
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    stopPlaying?.();
    setTimeout(changed); // the controls are reset only after this event
  });
  function write(positions) {
    for (const control of controls.filter(({ name }) => name in positions)) {
      control[control.type === "checkbox" ? "checked" : "value"] = positions[control.name];
    }
    changed();
  }

  // An address holds the texts of settings. It never turns on the reader's own code.
  const settings = controls.filter((control) => !control.dataset.own);
  const aloneLink = figure.parentElement.querySelector(".lab-alone");
  let keeping;
  return {
    stop: () => stopPlaying?.(),
    read: () => controls.map((control) => ({ name: control.name, at: position(control), texts: texts(control) })),
    write,
    address: () => settings.map((control) => `${control.name}=${encodeURIComponent(texts(control)[position(control)])}`),
    follow(given) {
      const positions = settings.map((control) => [control.name, texts(control).indexOf(given.get(control.name))]);
      write(Object.fromEntries(positions.filter(([, at]) => at >= 0)));
    },
    // Put the state into this page's address, if it is alone here, or else into the link to that page.
    keep(hash) {
      clearTimeout(keeping); // Browsers refuse a stream of new addresses.
      keeping = setTimeout(() => (aloneLink ? (aloneLink.hash = hash()) : history.replaceState(null, "", hash())), 300);
    },
  };
};
