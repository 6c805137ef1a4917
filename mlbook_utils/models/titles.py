"""Finding a movie by its title, however the title is typed."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np
import pandas as pd

from mlbook_utils.inputs.ratings import require_movies


def find_movie(movies: pd.DataFrame, title: str, movie_id: int | None = None) -> int:
    """The position of a movie's row, for use with `movies.iloc`.

    Capitals, accents, punctuation and "The" make no difference. Where movies share a
    title, add the year, as in "Hamlet (1996)", or give the `movie_id` too.

    >>> from mlbook_utils.datasets import load_movielens
    >>> movies = load_movielens()
    >>> movies.iloc[find_movie(movies, "matrix, the (1999)")]["title"]
    'The Matrix'
    """
    require_movies(movies)
    if not isinstance(title, str) or not title.strip():
        raise ValueError(f'title must be text, such as "Toy Story", not {title!r}.')
    dated = re.fullmatch(r"(.+?)\s*\((\d{4})\)", title.strip())
    name = dated[1] if dated else title.strip()
    titles = movies["title"].astype("string").fillna("").tolist()
    key, words = _key(name), _words(name)
    named = np.array([key in _names(other) for other in titles], dtype=bool)
    if not named.any():
        raise ValueError(f"No movie is called {title!r}. {_suggest(movies, name)}")

    matches = named.copy()
    if dated:
        matches &= movies["year"].isin([int(dated[2])]).to_numpy()
    if movie_id is not None:
        matches &= movies["movie_id"].isin([movie_id]).to_numpy()
    # "The" counts after all where it tells two movies apart: Heat and The Heat.
    as_spelled = matches & [words == _words(other) for other in titles]
    for found in (matches, as_spelled):
        if found.sum() == 1:
            return int(found.argmax())

    choices = movies[matches if matches.any() else named]
    problem = "Several movies match" if matches.any() else "The year or id fits no"
    raise ValueError(
        f"{problem} {title!r}. Choose with the year in parentheses, or with movie_id:\n"
        + "\n".join(
            f'  "{label}", movie_id={number}'
            for label, number in zip(_labels(choices), choices["movie_id"], strict=True)
        )
    )


def shortlist(movies: pd.DataFrame, titles: Sequence[str]) -> dict[str, int]:
    """A menu for any download: each movie's name there, and its row's position.

    A title that picks out no one movie gives up its place to a much-rated one.

    >>> from mlbook_utils.datasets import load_movielens
    >>> shortlist(load_movielens(), ["No Such Movie", "toy story"])
    {'Toy Story (1995)': 0, 'Forrest Gump (1994)': 321}
    """
    require_movies(movies)
    if isinstance(titles, str) or not all(isinstance(t, str) for t in titles):
        raise ValueError(f'titles must be a list such as ["Fargo"], not {titles!r}.')
    rows = []
    for title in titles:
        with suppress(ValueError):
            rows.append(find_movie(movies, title))
    fame = movies["n_ratings"].to_numpy(dtype=float, na_value=0)
    rows += np.argsort(-fame, kind="stable")[: 2 * len(titles)].tolist()
    menu: dict[str, int] = {}
    for label, row in zip(_labels(movies.iloc[rows]), rows, strict=True):
        if len(menu) < len(titles):
            menu.setdefault(label, row)
    return menu


@cache
def _words(title: str) -> str:
    """Lowercase words without accents or punctuation, and with "The" at the front."""
    title = re.sub(r"^(.*), (the|an|a|les|le|la|el)$", r"\2 \1", title.casefold())
    letters = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", title))
    return " ".join(re.findall(r"\w+", letters.replace("&", " and "))) or title


@cache
def _key(title: str) -> str:
    return re.sub(r"^(the|an|a) ", "", _words(title))


@cache
def _names(title: str) -> set[str]:
    """A title like "Seven (a.k.a. Se7en)" also answers to Seven and to Se7en."""
    parts = re.split(r" \((?:a\.k\.a\. )?", title)
    return {_key(title)} | {_key(part.removesuffix(")")) for part in parts}


def _labels(movies: pd.DataFrame) -> list[str]:
    pairs = zip(movies["title"], movies["year"], strict=True)
    return [
        title if pd.isna(year) else f"{title} ({year:.0f})" for title, year in pairs
    ]


def _suggest(movies: pd.DataFrame, name: str) -> str:
    """Titles that contain the name, best known first, then titles spelled like it."""
    movies = movies.dropna(subset="title").sort_values("n_ratings", ascending=False)
    keys = [_key(title) for title in movies["title"]]
    near = [key for key in keys if f" {_key(name)} " in f" {key} "]
    near += difflib.get_close_matches(_key(name), keys, n=5)
    rows = [keys.index(key) for key in list(dict.fromkeys(near))[:5]]
    labels = ", ".join(f'"{label}"' for label in _labels(movies.iloc[rows]))
    return f"Did you mean {labels}?" if rows else 'See movies["title"] for them all.'
