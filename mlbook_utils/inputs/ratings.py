"""Checks on tables of movies and of their ratings."""

from collections.abc import Sequence

import pandas as pd

from mlbook_utils.inputs.numbers import as_vector

IDS = ["user_id", "movie_id"]
MOVIE_COLUMNS = ("movie_id", "title", "year", "genres", "n_ratings")


def require_movies(
    table: pd.DataFrame, name: str = "movies", columns: Sequence[str] = MOVIE_COLUMNS
) -> None:
    """Refuse anything but a table like that of `load_movielens`."""
    _require_table(table, name, columns, like="load_movielens()")


def as_ratings(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """Who rated which movie, and how, with no gaps."""
    ratings = _plain_columns(table, name, [*IDS, "rating"])
    return ratings.assign(rating=as_vector(ratings["rating"], f'{name}["rating"]'))


def as_known_and_asked(
    known: pd.DataFrame, asked: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Ratings to learn from, and pairs of a user and a movie that are named alike."""
    known, asked = as_ratings(known, "known"), _plain_columns(asked, "asked", IDS)
    for name in IDS:
        if isinstance(known.at[0, name], str) != isinstance(asked.at[0, name], str):
            raise ValueError(
                f"{name} is text in one of known and asked and numbers in the other, "
                "so they can never match. Write it the same way in both."
            )
    return known, asked


def _plain_columns(table: pd.DataFrame, name: str, columns: list[str]) -> pd.DataFrame:
    _require_table(table, name, columns, like="load_ratings()")
    if table.empty or table[columns].isna().any(axis=None):
        raise ValueError(f"{name} needs at least one row, and no missing values.")
    return pd.DataFrame({column: table[column].to_numpy() for column in columns})


def _require_table(table: object, name: str, columns: Sequence[str], like: str) -> None:
    if not isinstance(table, pd.DataFrame) or not set(columns) <= set(table.columns):
        raise ValueError(
            f"{name} must be a table like {like}, with the columns {list(columns)}."
        )
