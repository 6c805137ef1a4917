import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from mlbook_utils.notebooks.markdown import for_any_viewer, relink

QUIZ = """\
Before.
::::{admonition} Which is `larger`?
:class: quiz

1. Two
2. Three

:::{admonition} Answers
:class: answers dropdown

Three is.
:::
::::
After."""


def without_myst(text):
    return BeautifulSoup(MarkdownIt().render(text), "html.parser")


def test_a_viewer_without_myst_shows_no_markup_and_folds_the_answers():
    page = without_myst(for_any_viewer(QUIZ))
    words = " ".join(page.get_text().split())
    assert words == "Before. Which is larger? Two Three Answers Three is. After."
    assert page.select_one("blockquote b code").text == "larger"
    assert page.select_one("blockquote details summary").text == "Answers"
    assert page.details.get_text().split() == ["Answers", "Three", "is."]
    assert "After." not in page.blockquote.get_text()


def test_dropping_a_nested_block_keeps_the_rest():
    text = for_any_viewer(QUIZ, drop=["answers"])
    assert "Three is." not in text
    words = " ".join(without_myst(text).get_text().split())
    assert words == "Before. Which is larger? Two Three After."


@pytest.mark.parametrize(
    "text",
    [
        ":::{admonition} S\n\n:class: solution dropdown\n\nsecret\n:::",
        ":::{admonition} S\n:name: one\n:class: dropdown solution\nsecret\n:::",
        "::: {admonition} S\n:class: solution\n\nsecret",
        "1. Item\n\n   :::{admonition} S\n   :class: solution\n\n   secret\n   :::",
    ],
)
def test_a_solution_is_dropped_however_it_is_laid_out(text):
    assert "secret" not in for_any_viewer(text, drop=["solution"])


def test_code_is_left_alone():
    text = "```\n:::{admonition} A\n[a](b.md)\n:::\n```\n\n`[a](b.md)`"
    assert relink(for_any_viewer(text), lambda page: "elsewhere") == text


def test_links_keep_their_text_and_anchor():
    text = (
        "In [0, 1), see [`f` on\n$[0, 1]$](a.md#b) and [c](https://example.org/c.md)."
    )
    assert relink(text, lambda page: f"{page}.html") == text.replace("a.md", "a.html")


def test_a_link_with_no_address_becomes_text():
    assert relink("See [the rate](a.md#b).", lambda page: None) == "See the rate."
