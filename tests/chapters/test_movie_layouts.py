"""The recommender chapter on its own data, and on each GroupLens layout."""

import re
from xml.etree import ElementTree

import pytest

from mlbook_utils.datasets import load_movielens, load_ratings
from mlbook_utils.datasets.movielens import CLASSIC_GENRES
from mlbook_utils.labs.live import LiveLab
from tools.chapter import Session, code_cells, notebooks, solutions

PAGE = notebooks()["movie-recommender"]
ODD = "<b>Café</b> &amp; $5 & $x^2$ < 3"
TOY_STORY, GODFATHER, SLEEPLESS = 1, 858, 539
FORREST_GUMP, GODFATHER_II = 356, 1221


def download():
    """Part of the bundled data, with titles as another download might have them."""
    movies = load_movielens().query("n_ratings >= 40").set_index("movie_id")
    movies = movies.drop(TOY_STORY)  # the chapter's running example
    movies.loc[GODFATHER, "title"] = "Godfather, The"
    movies.loc[SLEEPLESS, "title"] = "Schlaflos in Seattle"
    movies.loc[FORREST_GUMP, "title"] = ODD  # the most rated, so it joins the menu
    movies.loc[GODFATHER_II, "title"] = f"{ODD} II"  # a neighbor of The Godfather
    movies["title"] += " (" + movies["year"].astype(str) + ")"
    ratings = load_ratings().query("movie_id in @movies.index")
    return movies, ratings.assign(timestamp=0)


def write_newer(folder, movies, ratings):
    listed = movies[["title", "genres"]].rename_axis("movieId")
    listed.to_csv(folder / "movies.csv", encoding="utf-8")
    header = ["userId", "movieId", "rating", "timestamp"]
    ratings.to_csv(folder / "ratings.csv", header=header, index=False, encoding="utf-8")


def write_classic(folder, movies, ratings):
    flags = movies["genres"].str.get_dummies("|")
    flags = flags.reindex(columns=["unknown", *CLASSIC_GENRES], fill_value=0)
    items = movies[["title"]].assign(released="", video="", address="").join(flags)
    items.to_csv(
        folder / "u.item", sep="|", header=False, encoding="latin-1", errors="replace"
    )
    stars = ratings.assign(rating=(ratings["rating"] + 0.5).astype(int))
    stars.to_csv(
        folder / "u.data", sep="\t", header=False, index=False, encoding="latin-1"
    )


@pytest.fixture(scope="module", params=[write_newer, write_classic])
def session(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("download")
    request.param(folder, *download())
    cells = [cell.source for cell in code_cells(PAGE)]
    assert "".join(cells).count("folder = None") == 1
    session = Session()
    for code in cells:
        session.run(code.replace("folder = None", f"folder = {str(folder)!r}"))
    return session


def words(markup):
    """Each piece of text in the markup, as a browser would show it."""
    return [text.strip() for text in ElementTree.XML(f"<p>{markup}</p>").itertext()]


def test_the_chapter_reads_the_download(session):
    movies, ratings = download()
    assert session.names["movies"]["movie_id"].tolist() == movies.index.tolist()
    assert len(session.names["ratings"]) == len(ratings)


def test_missing_titles_give_way_to_the_most_rated(session):
    assert list(session.names["menu"]) == [
        "The Godfather (1972)",
        "Alien (1979)",
        f"{ODD} (1994)",
        "Pulp Fiction (1994)",
    ]


def test_every_state_of_every_lab_has_a_caption_with_no_gaps(session):
    assert len(session.labs) == 3
    for lab in session.labs:
        for state in lab.states():
            caption = lab.frame(state).caption
            assert caption
            assert not re.search(r"\bnan\b", caption)


def test_a_title_shows_as_typed_in_the_picture_the_menu_and_the_caption(session):
    live = LiveLab(session.labs[0])
    assert f"{ODD} II" in words(live.overlay.value)
    live.controls.inputs[0].label = f"{ODD} (1994)"
    assert words(live.overlay.value)[-1].startswith(f"{ODD} averages")


def test_the_solutions_run_too(session):
    printed = "".join(session.run(code) for code in solutions(PAGE))
    assert re.search(r"neighbors: +0\.\d\d", printed)


def test_the_labs_list_no_title_unfit_for_a_classroom():
    session = Session()
    for cell in code_cells(PAGE):
        session.run(cell.source)
    frames = [lab.frame(state) for lab in session.labs for state in lab.states()]
    shown = " ".join(map(str, frames))
    assert "Toy Story 2" in shown
    assert not re.findall(r"(?i)\b(?:sex|porn|erotic|nude|naked|fuck)\w*", shown)
