"""Recommending movies by their neighbors in genre and popularity."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlbook_utils.inputs import as_count, as_number, as_vector
from mlbook_utils.inputs.arrays import Matrix, Vector
from mlbook_utils.inputs.ratings import require_movies
from mlbook_utils.models.titles import find_movie


def genre_vectors(movies: pd.DataFrame) -> pd.DataFrame:
    """A column for each genre: 1 if the movie has it, 0 if not.

    >>> genre_vectors(pd.DataFrame({"genres": ["Comedy|War", "War"]}))
       Comedy  War
    0       1    1
    1       0    1
    """
    require_movies(movies, columns=["genres"])
    return movies["genres"].astype("string").fillna("").str.get_dummies("|")


def popularity(n_ratings: ArrayLike) -> Vector:
    """Numbers of ratings, scaled so that the fewest is 0 and the most is 1.

    >>> popularity([10, 20, 50]).tolist()
    [0.0, 0.25, 1.0]
    """
    counts = as_vector(n_ratings, "n_ratings")
    fewest, most = counts.min(), counts.max()
    return (counts - fewest) / (most - fewest or 1)


def movie_distances(
    genres: Matrix, popular: Vector, chosen: int, popularity_weight: float
) -> Vector:
    """How far each movie is from the one in row `chosen`, in genre plus popularity.

    >>> genres, popular = np.array([[1, 0], [1, 0], [0, 1]]), np.array([1, 0.5, 0])
    >>> movie_distances(genres, popular, chosen=0, popularity_weight=1).tolist()
    [0.0, 0.5, 2.0]
    """
    lengths = np.linalg.norm(genres, axis=1, keepdims=True)
    unit_vectors = genres / np.maximum(lengths, 1)  # With no genres, it stays at zero.
    genre_gap = 1 - unit_vectors @ unit_vectors[chosen]
    popularity_gap = np.abs(popular - popular[chosen])
    return genre_gap + popularity_weight * popularity_gap


def nearest_movies(
    movies: pd.DataFrame, distances: Vector, chosen: int, k: int
) -> pd.DataFrame:
    """The `k` nearest to the movie in row `chosen`. A tie goes to the better known."""
    k = as_count(k, "k", maximum=len(movies) - 1)
    # Rounded, so that a tie is not settled by an error in the 16th digit.
    distances = distances.clip(min=0).round(12)
    fame = movies["n_ratings"].to_numpy(dtype=float, na_value=0)
    order = np.lexsort((movies["movie_id"], -fame, distances))  # The last key leads.
    rows = order[order != chosen][:k]
    return movies.iloc[rows].assign(distance=distances[rows]).reset_index(drop=True)


def predict_rating(neighbors: pd.DataFrame) -> float:
    """The average of the neighbors' mean ratings, skipping any that nobody rated.

    >>> predict_rating(pd.DataFrame({"mean_rating": [3.0, 4.5, 4.5]}))
    4.0
    """
    require_movies(neighbors, "neighbors", ["mean_rating"])
    ratings = neighbors["mean_rating"].dropna()
    if ratings.empty:
        raise ValueError("None of these neighbors has a rating. Try a larger k.")
    return float(as_vector(ratings, "mean_rating").mean())


def similar_movies(
    movies: pd.DataFrame,
    title: str,
    k: int = 10,
    *,
    popularity_weight: float = 1.0,
    movie_id: int | None = None,
) -> pd.DataFrame:
    """The `k` movies nearest to one, nearest first, each with its `distance`.

    `movies` comes from `load_movielens`. With a `popularity_weight` of 0 only genres
    count. Among equally near movies, the one with more ratings comes first. Where
    movies share a title, add the year, as in "Hamlet (1996)", or give the `movie_id`.

    >>> from mlbook_utils.datasets import load_movielens
    >>> similar_movies(load_movielens(), "Toy Story", k=2)[["title", "distance"]]
         title  distance
    0  Aladdin  0.294118
    1    Shrek  0.301835
    """
    chosen = find_movie(movies, title, movie_id)
    weight = as_number(popularity_weight, "popularity_weight", minimum=0)
    popular = popularity(movies["n_ratings"].fillna(0))
    genres = genre_vectors(movies).to_numpy(dtype=float)
    distances = movie_distances(genres, popular, chosen, weight)
    return nearest_movies(movies, distances, chosen, k)
