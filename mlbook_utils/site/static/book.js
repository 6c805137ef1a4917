// Paper can't be clicked, so hints and solutions unfold for printing.
// It is also white, whatever the theme on screen.
const root = document.documentElement;
let unfolded = [];
let theme;
addEventListener("beforeprint", () => {
  [theme, root.dataset.theme] = [root.dataset.theme, "light"];
  unfolded = [...document.querySelectorAll("details.fold:not(.lab-code, [open])")];
  for (const fold of unfolded) fold.open = true;
});
addEventListener("afterprint", () => {
  root.dataset.theme = theme;
  for (const fold of unfolded) fold.open = false;
});

// A box that scrolls sideways says so, and can be reached by keyboard.
const boxes = document.querySelectorAll(".formula, pre, .output.text_html, .pst-scrollable-table-container");
function markOverflow(box) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  box.classList.toggle("has-more", box.scrollLeft + box.clientWidth < box.scrollWidth - 2);
}
for (const box of boxes) box.addEventListener("scroll", () => markOverflow(box));
// One observer: each would be asked on every frame.
new ResizeObserver(() => boxes.forEach(markOverflow)).observe(document.querySelector("article"));
document.fonts.addEventListener("loadingdone", () => boxes.forEach(markOverflow));

// The theme takes the focus from a pressed button, so a dialog has nowhere to return it.
for (const button of document.querySelectorAll(".bd-header-article button")) button.blur = () => {};

const contents = document.querySelector("nav.course");
if (contents) {
  const links = [...contents.querySelectorAll(".toc-h2 > a")];
  const sections = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));

  // Scrolls the sidebar alone: scrollIntoView would move the page too.
  const reveal = (entry) => {
    const [sidebar, box] = [contents.closest(".bd-sidebar"), entry?.getBoundingClientRect()];
    if (box && (box.top < 0 || box.bottom > innerHeight)) sidebar.scrollTop += box.top - innerHeight / 4;
  };

  // The section being read is the last to begin above the top third of the screen.
  const highlight = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= root.scrollHeight - 1;
    const line = atEnd ? innerHeight : innerHeight / 3;
    const reading = links[sections.findLastIndex((section) => section.getBoundingClientRect().top < line)];
    if (reading?.ariaCurrent === null) reveal(reading);
    for (const link of links) {
      link.classList.toggle("active", link === reading);
      link.ariaCurrent = link === reading ? "location" : null;
    }
  };
  for (const event of ["scroll", "resize", "load"]) addEventListener(event, highlight);

  addEventListener("load", () => reveal(contents.querySelector(".current")));
  document.querySelector(".primary-toggle").addEventListener("click", () => {
    requestAnimationFrame(() => reveal(contents.querySelector(".current")));
  });
  contents.addEventListener("click", ({ target }) => target.closest("a")?.closest("dialog")?.close());
}
