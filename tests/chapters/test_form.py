"""Every chapter has the parts that the site, the notebooks and readers count on."""

import re

import pytest

from mlbook_utils.notebooks.source import CHECK
from tools.chapter import code_cells, notebooks

NO_LESSON = ("index", "playground")
CHAPTERS = {
    name: page
    for name, page in notebooks().items()
    if name not in NO_LESSON and not name.startswith("project-")
}
PAGES = {name: page for name, page in notebooks().items() if name not in NO_LESSON}
QUIZ = re.compile(
    r"^:class: quiz\n(.*?)^:::\{admonition\} Answers\n(.*?)^::::$", re.M | re.S
)
ITEM = re.compile(r"^\d\. (.*)$", re.M)


def blocks(page):
    return re.findall(r"^:class: (\w+)", page.read_text(encoding="utf-8"), re.M)


def quizzes(page):
    """For each question, its options and the position of the right one."""
    for question, answers in QUIZ.findall(page.read_text(encoding="utf-8")):
        verdicts = [answer.split()[0] for answer in ITEM.findall(answers)]
        yield ITEM.findall(question), verdicts.index("**Right.**")


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_labs_exercises_and_quizzes(name):
    page = CHAPTERS[name]
    code = "\n".join(cell.source for cell in code_cells(page))
    assert "@lab(" in code or "@playground(" in code
    assert "= Check(" in code
    assert list(quizzes(page))
    assert "takeaways" in blocks(page)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_says_what_it_needs_and_how_long_it_takes(name):
    text = PAGES[name].read_text(encoding="utf-8")
    assert re.search(r":class: prerequisites\n.*About \d+ minutes", text)


@pytest.mark.parametrize("name", PAGES)
def test_each_exercise_has_a_hint_and_then_a_solution(name):
    parts = ["exercise", "hint", "solution"]
    found = [kind for kind in blocks(PAGES[name]) if kind in parts]
    assert found == parts * max(1, found.count("exercise"))


@pytest.mark.parametrize("name", PAGES)
def test_checks_are_hidden_on_the_site_and_folded_in_a_notebook(name):
    for cell in code_cells(PAGES[name]):
        is_check = bool(CHECK.search(cell.source))
        assert ("remove-cell" in cell.metadata.get("tags", [])) == is_check
        assert cell.metadata.get("jupyter", {}).get("source_hidden", False) == is_check


def test_the_right_option_cannot_be_guessed_from_its_place_or_length():
    questions = [quiz for page in CHAPTERS.values() for quiz in quizzes(page)]
    places = [right for _, right in questions]
    ranks = [
        sorted(options, key=len).index(options[right]) for options, right in questions
    ]
    for clue in (places, ranks):
        assert max(map(clue.count, clue)) < 0.45 * len(questions)
