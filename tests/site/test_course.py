"""Numbers, the map and link previews, on a small book with the real configuration."""

import shutil

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from PIL.ImageColor import getrgb

from mlbook_utils.paths import book_root
from mlbook_utils.plots.theme import GREEN
from mlbook_utils.site.build import build

TAKEAWAYS = "\n\n:::{admonition} Takeaways\n:class: takeaways\nOne.\n:::\n"
LONG = "This sentence has exactly fifty characters in it. "
PAGES = {
    "index": "# Home\n\nWelcome.\n\n<!-- The map of the course -->\n",
    "chapters/one": f'# One & <two\n\nIs "$x^2$" *big*?{TAKEAWAYS}',
    "chapters/project": f"# Project\n\n{LONG * 5}",
    "chapters/dropped": f"# Dropped{TAKEAWAYS}",
    "chapters/drawn": """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {display_name: Python 3, language: python, name: python3}
---

# Drawn

```{code-cell} ipython3
from mlbook_utils import plots
from mlbook_utils.labs import Toggle, lab

@lab(on=Toggle(label="On"), alt="More detailed")
def busy(fig):
    fig.panel().plot([n * n % 17 for n in range(200)])
    return lambda on: on
```

```{code-cell} ipython3
:tags: [cover]
@lab(on=Toggle(label="On"), alt="Green")
def moving(fig):
    fig.panel(facecolor=plots.GREEN)
    return lambda on: on
```"""
    + TAKEAWAYS,
}
TOC = """format: jb-book
root: index
parts:
- {caption: First, chapters: [{file: chapters/drawn}, {file: chapters/project}]}
- {caption: Second, chapters: [{file: chapters/one}]}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = tmp_path_factory.mktemp("book")
    (book / "chapters").mkdir()
    shutil.copy(book_root() / "_config.yml", book)
    (book / "_toc.yml").write_text(TOC, encoding="utf-8")
    for name, text in PAGES.items():
        (book / f"{name}.md").write_text(text, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GITHUB_REPOSITORY", "ann/book")
        return build(book, book / "_build")


def read(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text("utf-8"), "html.parser")


def tag(site, name, key):
    return read(site, name).find("meta", property=key)["content"]


@pytest.mark.parametrize("listing", [".course-map", "nav.course"])
def test_the_listings_follow_the_contents_and_number_only_chapters(site, listing):
    links = read(site, "index").select(f"{listing} a")
    assert [link.text for link in links] == ["1 Drawn", "Project", "2 One & <two"]


def test_a_chapter_gives_its_number_and_its_part(site):
    assert read(site, "chapters/one").select_one(".kicker").text == "Chapter 2 Second"


def test_the_tagged_lab_stands_for_its_page(site):
    (image,) = read(site, "index").select(".course-map img")
    assert "fill: var(--ml-green)" in (site / image["src"]).read_text("utf-8")
    with Image.open(site / "_previews/chapters/drawn.jpg") as preview:
        assert preview.size == (1200, 630)
        assert preview.getpixel((880, 315)) == pytest.approx(getrgb(GREEN), abs=4)


def test_a_description_is_plain_text_in_whole_sentences(site):
    assert tag(site, "chapters/one", "og:title") == "One & <two"
    assert tag(site, "chapters/one", "og:description") == "Is “x2” big?"
    assert tag(site, "chapters/project", "og:description") == (LONG * 4).strip()


@pytest.mark.parametrize("name", ["index", "search", "chapters/one"])
def test_a_preview_has_the_whole_address_of_a_file(site, name):
    home, _, path = tag(site, name, "og:image").partition("/book/")
    assert home == "https://ann.github.io"
    assert (site / path).is_file()


@pytest.mark.parametrize(("lab", "is_green"), [("moving", True), ("busy", False)])
def test_a_lab_s_page_has_a_preview_of_that_lab(site, lab, is_green):
    path = tag(site, f"labs/drawn/{lab}", "og:image").partition("/book/")[2]
    with Image.open(site / path) as preview:
        middle = preview.getpixel((880, 315))
    assert (middle == pytest.approx(getrgb(GREEN), abs=4)) == is_green
