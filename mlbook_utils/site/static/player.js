// Plays a lab's prerecorded frames. It knows nothing of what they show.
for (const figure of document.querySelectorAll("figure.lab")) {
  const overlays = [...figure.querySelectorAll(".lab-overlay")];
  const caption = figure.querySelector("[role=status]");
  const controls = mlbook.mountControls(figure, moved, () => film);
  let film, loading;

  // Until the frames arrive, the picture is of other settings than the controls show.
  function wait(words) {
    figure.classList.add("waiting");
    mlbook.patch(caption, [words]);
  }

  function load() {
    if (loading) return;
    loading = mlbook.element("script", {
      src: figure.dataset.film,
      onload() {
        film = this.film;
        nearby.disconnect();
        figure.dataset.ready = "";
        figure.classList.remove("waiting");
        draw();
      },
      onerror() {
        controls.stop();
        wait("The pictures didn't load. Move a control to try again.");
        loading = undefined;
      },
    });
    document.head.append(loading);
  }

  function moved() {
    draw();
    controls.keep(() => `#${controls.address().join("&")}`);
  }

  function draw() {
    if (!film) return wait("Loading the pictures…"), load();
    const frame = film.frames[controls.read().reduce((sum, { at, texts }) => sum * texts.length + at, 0)];
    overlays.forEach((overlay, panel) => mlbook.patch(overlay, film.overlays[frame[panel]]));
    mlbook.patch(caption, [film.captions[frame.at(-1)]]);
  }

  if (document.documentElement.matches(".alone")) {
    const follow = () => location.hash && controls.follow(new URLSearchParams(location.hash.slice(1)));
    addEventListener("hashchange", follow);
    follow();
  }

  const nearby = new IntersectionObserver((sightings) => sightings.some((s) => s.isIntersecting) && load(), {
    rootMargin: "400px",
  });
  nearby.observe(figure);
}
