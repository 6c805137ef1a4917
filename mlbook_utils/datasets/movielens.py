"""MovieLens movies and ratings, the same shape whichever download they come from."""

from pathlib import Path
from typing import Any

import pandas as pd

from mlbook_utils.datasets.bundled import data_path
from mlbook_utils.datasets.cells import encoding_of

CLASSIC_GENRES = [
    *("Action", "Adventure", "Animation", "Children", "Comedy", "Crime"),
    *("Documentary", "Drama", "Fantasy", "Film-Noir", "Horror", "Musical"),
    *("Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western"),
]
LAYOUTS = [
    ("movies.csv", "ratings.csv"),
    ("movies.dat", "ratings.dat"),
    ("u.item", "u.data"),
]
RATING_TYPES = {"user_id": "int64", "movie_id": "int64", "rating": "float64"}
MOVIE_TYPES = {"movieId": "int64", "title": str, "genres": str}

# "Heat (1995)", a series "Cosmos (2014-)", or a video release "Bongo (1995) (V)".
YEAR = r"\s*\((\d{4})(?:[-–]\d*)?\)(?: \(V\))?$"
# "Return, The (Vozvrashcheniye)": filed under R, with the original title in brackets.
ARTICLE = r"^([^(]+), (The|An|A)( \(.*)?$"


def load_movielens(folder: str | Path | None = None) -> pd.DataFrame:
    """One row a movie, from the bundled set or an unzipped GroupLens download.

    The columns are `movie_id`, `title`, `year`, `genres` (joined by "|", empty if there
    are none), `n_ratings` and `mean_rating` (a gap if nobody rated the movie).

    >>> movies = load_movielens()
    >>> movies.loc[0, ["title", "year", "n_ratings"]].to_dict()
    {'title': 'Toy Story', 'year': 1995, 'n_ratings': 247}
    """
    path, _ = _find_files(folder)
    listed = _read_movies(path)
    ids, titles = listed["movieId"], listed["title"].fillna("").str.strip()
    years = listed.get("year", titles.str.extract(YEAR, expand=False))
    titles = titles.str.replace(YEAR, "", regex=True)
    titles = titles.str.replace(ARTICLE, r"\2 \1\3", regex=True)
    ratings = load_ratings(folder).groupby("movie_id")["rating"]
    return pd.DataFrame(
        {
            "movie_id": ids,
            "title": titles.mask(titles == "", "Untitled movie " + ids.astype(str)),
            "year": pd.to_numeric(years).astype("Int64"),
            "genres": listed["genres"].fillna("").replace("(no genres listed)", ""),
            "n_ratings": ids.map(ratings.size()).fillna(0).astype("int64"),
            "mean_rating": ids.map(ratings.mean()),
        }
    )


def load_ratings(folder: str | Path | None = None) -> pd.DataFrame:
    """One row a rating, from the bundled set or an unzipped GroupLens download.

    >>> load_ratings().head(2)
       user_id  movie_id  rating
    0        1        31     2.5
    1        1      1029     3.0
    """
    _, path = _find_files(folder)
    if path.name == "u.data":
        ratings = _read(path, sep="\t", header=None, usecols=[0, 1, 2], dtype=float)
    elif path.name == "ratings.dat":  # Splitting at each colon of "::" is much faster.
        ratings = _read(path, sep=":", header=None, usecols=[0, 2, 4], dtype=float)
    else:
        columns = ["userId", "movieId", "rating"]
        ratings = _read(path, usecols=columns, dtype=float)[columns]
    if ratings.empty or ratings.isna().any(axis=None):
        raise ValueError(f"{path} has ratings missing. Unzip the download again.")
    return ratings.set_axis(list(RATING_TYPES), axis=1).astype(RATING_TYPES)


def _find_files(folder: str | Path | None) -> tuple[Path, Path]:
    """The file of movies and the file of ratings."""
    if folder is None:
        return data_path("movielens_movies.csv"), data_path("movielens_ratings.csv.gz")
    folder = Path(folder).expanduser()
    for movies, ratings in LAYOUTS:
        if (folder / movies).is_file() and (folder / ratings).is_file():
            return folder / movies, folder / ratings
    pairs = ", or ".join(map(" and ".join, LAYOUTS))
    raise FileNotFoundError(
        f"Expected {folder.resolve()} to be a folder holding {pairs}. Unzip a "
        "MovieLens download and give the folder that those files are in."
    )


def _read_movies(path: Path) -> pd.DataFrame:
    encoding = encoding_of(path.read_bytes())
    if path.name == "u.item":
        return _read_classic(path, encoding)
    if path.name == "movies.dat":
        return _read_dat(path, encoding)
    movies = _read(path, encoding, dtype=MOVIE_TYPES)
    if not set(MOVIE_TYPES) <= set(movies.columns):
        raise ValueError(f"{path} needs the columns {', '.join(MOVIE_TYPES)}.")
    return movies


def _read_dat(path: Path, encoding: str) -> pd.DataFrame:
    """MovieLens 1M and 10M have no header, and "::" between cells."""
    names = list(MOVIE_TYPES)
    movies = _read(
        path, encoding, sep="::", engine="python", names=names, dtype=MOVIE_TYPES
    )
    return movies.assign(
        genres=movies["genres"].replace("Children's", "Children", regex=True)
    )


def _read_classic(path: Path, encoding: str) -> pd.DataFrame:
    """MovieLens 100K has no header, and a 0/1 flag for each genre."""
    details = ["movieId", "title", "released", "video", "address", "unknown"]
    items = _read(
        path,
        encoding,
        sep="|",
        names=details + CLASSIC_GENRES,
        dtype=MOVIE_TYPES | dict.fromkeys(CLASSIC_GENRES, bool),
    )
    flags = items[CLASSIC_GENRES]
    return items.assign(genres=["|".join(flags.columns[row]) for row in flags.values])


def _read(path: Path, encoding: str = "utf-8", **options: Any) -> pd.DataFrame:
    try:
        return pd.read_csv(
            path, encoding=encoding, keep_default_na=False, na_values=[""], **options
        )
    except ValueError as error:
        raise ValueError(
            f"{path} is not laid out like a MovieLens file ({error}). "
            "Unzip the download again."
        ) from error
