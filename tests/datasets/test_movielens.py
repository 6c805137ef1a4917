import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from mlbook_utils.datasets import load_movielens, load_ratings
from mlbook_utils.models.recommender import similar_movies

RATINGS = ["7,1,4,88", "8,1,5,89", "7,2,3,90"]


def item(number, title, *genre_positions):
    flags = [str(int(position in genre_positions)) for position in range(19)]
    return "|".join([str(number), title, "01-Jan-1995", "", "address", *flags])


CLASSIC = {
    "u.item": [
        item(1, "Matrix, The (1999)", 1, 15),
        item(2, "Misérables, Les (1995) (V)", 4, 18),
        item(3, "", 0),
        item(4, "1984 (1956) ", 15),
    ],
    "u.data": [row.replace(",", "\t") for row in RATINGS],
}
NEWER = {
    "movies.csv": [
        "movieId,title,genres",
        '1,"Matrix, The (1999)",Action|Sci-Fi',
        '2,"Misérables, Les (1995)",Children|Western',
        "3,,(no genres listed)",
        "4,1984 (1956) ,Sci-Fi",
    ],
    "ratings.csv": ["userId,movieId,rating,timestamp", *RATINGS],
}
DAT = {
    "movies.dat": [
        "1::Matrix, The (1999)::Action|Sci-Fi",
        "2::Misérables, Les (1995)::Children's|Western",
        "3::::(no genres listed)",
        "4::1984 (1956)::Sci-Fi",
    ],
    "ratings.dat": [row.replace(",", "::") for row in RATINGS],
}


def save(folder, files, encoding="utf-8"):
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding=encoding)
    return folder


@pytest.fixture(params=["latin-1", "utf-8", "utf-8-sig"])
def encoding(request):
    return request.param


@pytest.fixture(params=[CLASSIC, DAT, NEWER], ids=["classic", "dat", "newer"])
def folder(request, tmp_path, encoding):
    return save(tmp_path, request.param, encoding)


def test_every_layout_gives_the_same_movies(folder):
    expected = {
        "movie_id": [1, 2, 3, 4],
        "title": ["The Matrix", "Misérables, Les", "Untitled movie 3", "1984"],
        "year": pd.array([1999, 1995, None, 1956], dtype="Int64"),
        "genres": ["Action|Sci-Fi", "Children|Western", "", "Sci-Fi"],
        "n_ratings": [2, 1, 0, 0],
        "mean_rating": [4.5, 3, np.nan, np.nan],
    }
    assert_frame_equal(load_movielens(str(folder)), pd.DataFrame(expected))


def test_every_layout_gives_the_same_ratings(folder):
    expected = {"user_id": [7, 8, 7], "movie_id": [1, 1, 2], "rating": [4.0, 5.0, 3.0]}
    assert_frame_equal(load_ratings(folder), pd.DataFrame(expected))


@pytest.mark.parametrize("title", ["The Matrix", "Matrix, The (1999)", "matrix"])
def test_a_title_is_found_in_every_layout(folder, title):
    assert similar_movies(load_movielens(folder), title, k=1)["title"][0] == "1984"


def test_the_bundled_set_has_the_same_shape(tmp_path):
    movies, ratings = load_movielens(), load_ratings()
    assert (len(movies), len(ratings), ratings["user_id"].nunique()) == (
        9066,
        100004,
        671,
    )
    assert movies.dtypes.equals(load_movielens(save(tmp_path, NEWER)).dtypes)
    assert (movies["genres"] == "").sum() == 17
    assert movies["title"].str.startswith("Untitled movie").sum() == 5


def test_colons_and_quotes_in_a_dat_title(tmp_path):
    titles = ['"Great Performances" Cats', "2001: A Space Odyssey", "Heat"]
    lines = [f"{n}::{title} (1998)::Drama" for n, title in enumerate(titles, start=1)]
    movies = load_movielens(save(tmp_path, DAT | {"movies.dat": lines}))
    assert movies["title"].tolist() == titles


@pytest.mark.parametrize("load", [load_movielens, load_ratings])
def test_a_wrong_folder_names_the_files_expected(load, tmp_path):
    save(tmp_path, {"movies.csv": NEWER["movies.csv"]})
    with pytest.raises(
        FileNotFoundError, match="movies.csv and ratings.csv, or movies.dat .* u.item"
    ):
        load(tmp_path)


@pytest.mark.parametrize(
    ("files", "name", "lines"),
    [
        (NEWER, "movies.csv", ["id,name", "1,Heat"]),
        (NEWER, "ratings.csv", ["user,film,stars", "1,1,1"]),
        (NEWER, "ratings.csv", [*NEWER["ratings.csv"], "7,1"]),
        (CLASSIC, "u.item", ["1|Heat (1995)"]),
        (CLASSIC, "u.data", []),
        (DAT, "movies.dat", ["1,Heat (1995),Action"]),
        (DAT, "ratings.dat", ["7::1"]),
    ],
)
def test_a_damaged_file_is_named(tmp_path, files, name, lines):
    with pytest.raises(ValueError, match=name):
        load_movielens(save(tmp_path, files | {name: lines}))
