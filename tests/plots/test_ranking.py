import pytest
from matplotlib.figure import Figure

from mlbook_utils.plots.ranking import make_room, ranking, row_bars


@pytest.fixture
def ax():
    ax = Figure().add_subplot()
    make_room(ax, 3)
    return ax


def spans(ax):
    boxes = [path.get_extents() for path in ax.collections[-1].get_paths()]
    return [(box.x0, box.x1, round((box.y0 + box.y1) / 2)) for box in boxes]


def test_each_name_lies_on_its_own_bar_with_the_first_on_top(ax):
    ranking(ax, ["First", "Second"], [5, 2])
    assert spans(ax) == [(0, 5, 0), (0, 2, 1)]
    written = [(text.get_text(), text.xy) for text in ax.texts]
    assert written == [("First", (0, 0)), ("Second", (0, 1))]
    assert ax.get_ylim() == (2.5, -0.5)


def test_a_bar_can_start_where_another_ends(ax):
    row_bars(ax, [5, 2], [6, 4])
    assert spans(ax) == [(5, 6, 0), (2, 4, 1)]


def test_only_lines_too_long_for_the_panel_are_cut(ax):
    ranking(ax, ["a" * 50 + "\n" + "b" * 51], [1])
    assert ax.texts[0].get_text() == "a" * 50 + "\n" + "b" * 49 + "…"


def test_an_empty_list_draws_nothing(ax):
    ranking(ax, [], [])
    assert not spans(ax)
    assert not ax.texts
