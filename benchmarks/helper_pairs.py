"""Each helper beside its counterpart in scikit-learn or SciPy, doing the same job."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, optimize, special, stats
from scipy.spatial import distance
from sklearn import (
    cluster,
    covariance,
    decomposition,
    ensemble,
    linear_model,
    metrics,
    neighbors,
    neural_network,
    tree,
)
from sklearn.datasets import make_blobs, make_classification
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import mlbook_utils as ml
from benchmarks.meter import Call
from mlbook_utils.inputs.arrays import Labels, Matrix, Vector
from mlbook_utils.maths import classification
from mlbook_utils.maths.softmax import cross_entropy
from mlbook_utils.models.density import KernelDensity, anomaly_scores
from mlbook_utils.models.logistic import log_loss, sigmoid
from mlbook_utils.models.solvers import solve_by_least_squares

COLUMNS = 8
QUERIES = 300  # for the methods that compare each query with the training rows


def equal(ours: Any, theirs: Any, tolerance: float = 1e-6) -> bool:
    """The same numbers, to within a tolerance."""
    return np.allclose(ours, theirs, tolerance, tolerance)


def mostly_equal(ours: Any, theirs: Any) -> bool:
    """For models that break ties or draw at random, each in its own way."""
    return bool(np.mean(ours == theirs) >= 0.9)


class Pair(NamedTuple):
    """Two ways to do one job, and the test of whether their answers agree."""

    name: str
    ours: Call
    theirs: Call
    agree: Callable[[Any, Any], bool] = equal


def formulas(n: int) -> Iterator[Pair]:
    """Arrays in, numbers out."""
    rng = np.random.default_rng(0)
    x, logits = rng.normal(size=n), rng.normal(size=(n, 3))
    y, counts = x + rng.normal(size=n), rng.integers(1, 100, n)
    table = np.column_stack([x, y])
    for ours, theirs in [
        (ml.mae, metrics.mean_absolute_error),
        (ml.mse, metrics.mean_squared_error),
        (ml.rmse, metrics.root_mean_squared_error),
        (ml.r2, metrics.r2_score),
        (ml.rse, lambda x, y: 1 - metrics.r2_score(x, y)),
        (ml.correlation, lambda x, y: stats.pearsonr(x, y).statistic),
        (ml.cosine_distance, distance.cosine),
        (ml.cosine_similarity, lambda x, y: 1 - distance.cosine(x, y)),
    ]:
        yield _functions(ours, theirs, x, y)
    yield Pair(
        "covariance",
        lambda: ml.covariance(x, y),
        lambda: covariance.empirical_covariance(table)[0, 1] * n / (n - 1),
    )
    yield _functions(ml.entropy, partial(stats.entropy, base=2), counts)
    yield _functions(ml.softmax, partial(special.softmax, axis=-1), logits)
    yield _functions(sigmoid, special.expit, x)


def classification_metrics(n: int) -> Iterator[Pair]:
    """scikit-learn spends most of its time on these in examining the labels."""
    rng = np.random.default_rng(0)
    chances, table = rng.random(n), rng.dirichlet(np.ones(3), n)
    truth, predicted = (rng.random(n) < chances) * 1, (chances > 0.5) * 1
    for ours, theirs in [
        (classification.accuracy, metrics.accuracy_score),
        (classification.confusion_matrix, metrics.confusion_matrix),
        (classification.precision, metrics.precision_score),
        (classification.recall, metrics.recall_score),
        (classification.f1, metrics.f1_score),
    ]:
        yield _functions(ours, theirs, truth, predicted)
    every_point = partial(metrics.roc_curve, drop_intermediate=False)
    yield _functions(classification.roc_curve, every_point, truth, chances)
    yield _functions(classification.roc_auc, metrics.roc_auc_score, truth, chances)
    yield _functions(log_loss, metrics.log_loss, truth, chances)
    labels = rng.integers(3, size=n)
    yield _functions(cross_entropy, lambda p, y: metrics.log_loss(y, p), table, labels)


def regression(n: int) -> Iterator[Pair]:
    """Models that predict a number."""
    rng = np.random.default_rng(0)
    X, x = rng.normal(size=(n, COLUMNS)), rng.uniform(0, 5, n)
    y = X @ rng.normal(size=COLUMNS) + rng.normal(size=n)
    heights = _decay(x, 3, 1.2, 0.5) + rng.normal(0, 0.1, n)
    yield from _models(ml.LinearRegression(), linear_model.LinearRegression(), X, y)
    quintic = make_pipeline(
        StandardScaler(),
        PolynomialFeatures(5, include_bias=False),
        linear_model.LinearRegression(),
    )
    yield from _models(ml.PolynomialRegression(5), quintic, x[:, None], heights)
    yield Pair(
        "solve_by_least_squares",
        lambda: solve_by_least_squares(X, y)[-1],
        lambda: linalg.lstsq(X, y)[0],
    )
    yield Pair(
        "fit_curve",
        lambda: ml.fit_curve(_decay, x, heights, [1, 1, 1]).parameters,
        lambda: optimize.curve_fit(_decay, x, heights, [1, 1, 1])[0],
        partial(equal, tolerance=1e-5),
    )


def classifiers(n: int) -> Iterator[Pair]:
    """Models that predict one of three classes, with 1% of the labels random."""
    X, y = make_classification(n, COLUMNS, n_informative=5, n_classes=3, random_state=0)
    logistic = linear_model.LogisticRegression(tol=1e-7, max_iter=1000)
    steps, batch = 200, min(n, 2000)
    network = neural_network.MLPClassifier(
        32,
        solver="sgd",
        alpha=0,
        momentum=0,
        learning_rate_init=0.3,
        batch_size=batch,
        max_iter=steps * batch // n,
        n_iter_no_change=steps,
        random_state=0,
    )
    for ours, theirs in [
        (ml.LogisticRegression(), make_pipeline(StandardScaler(), logistic)),
        (
            ml.NeuralNetwork(learning_rate_init=0.3, max_iter=steps, random_state=0),
            make_pipeline(StandardScaler(), network),
        ),
        (
            ml.DecisionTree(),
            tree.DecisionTreeClassifier(criterion="entropy", random_state=0),
        ),
        (
            ml.RandomForest(10, random_state=0),
            ensemble.RandomForestClassifier(10, criterion="entropy", random_state=0),
        ),
    ]:
        yield from _models(ours, theirs, X, y, agree=mostly_equal)


def nearby(n: int) -> Iterator[Pair]:
    """Fit and query are timed as one, as the two sides divide the work differently."""
    rng = np.random.default_rng(0)
    for columns in 2, COLUMNS, 30:
        X, new = rng.normal(size=(n, columns)), rng.normal(size=(QUERIES, columns))
        y = X[:, 0] + rng.normal(size=n)
        for ours, theirs, target in [
            (ml.KNNClassifier, neighbors.KNeighborsClassifier, (y > 0) * 1),
            (ml.KNNRegressor, neighbors.KNeighborsRegressor, y),
        ]:
            yield Pair(
                f"{ours.__name__}, {columns} columns",
                partial(_fit_and_predict, ours, X, target, new),
                partial(_fit_and_predict, theirs, X, target, new),
            )
    points, spots = rng.normal(size=(n, 2)), rng.normal(size=(QUERIES, 2))
    yield Pair(
        "KernelDensity",
        lambda: KernelDensity(0.3).fit(points).score_samples(spots),
        lambda: neighbors.KernelDensity(bandwidth=0.3).fit(points).score_samples(spots),
    )
    yield Pair(
        "anomaly_scores",
        lambda: anomaly_scores(points),
        lambda: neighbors.NearestNeighbors().fit(points).kneighbors()[0].mean(axis=1),
    )


def structure(n: int) -> Iterator[Pair]:
    """Clusters and components. Both k-means run until no point changes its cluster."""
    X, _ = make_blobs(n, COLUMNS, centers=8, cluster_std=4, random_state=0)
    yield from _models(
        ml.KMeans(8, init=X[:8]), cluster.KMeans(8, init=X[:8], tol=0), X, None
    )
    yield Pair(
        "KMeans.fit, best of 10 starts",
        lambda: ml.KMeans(8, 10, random_state=0).fit(X).inertia_,
        lambda: cluster.KMeans(8, n_init=10, tol=0, random_state=0).fit(X).inertia_,
        partial(equal, tolerance=0.01),
    )
    ours, theirs = ml.PCA(2), decomposition.PCA(2)
    yield from _models(ours, theirs, X, None, method="transform")
    scores = theirs.fit_transform(X)
    yield Pair(
        "PCA.inverse_transform",
        lambda: ours.inverse_transform(scores),
        lambda: theirs.inverse_transform(scores),
    )


GROUPS = [formulas, classification_metrics, regression, classifiers, nearby, structure]


def _functions(ours: Callable[..., Any], theirs: Any, *data: object) -> Pair:
    return Pair(ours.__name__, partial(ours, *data), partial(theirs, *data))


def _models(
    ours: Any,
    theirs: Any,
    X: Matrix,
    y: Vector | None,
    method: str = "predict",
    agree: Callable[[Any, Any], bool] = equal,
) -> Iterator[Pair]:
    """The fit, and then the use of the models that it leaves fitted."""
    name, use = type(ours).__name__, attrgetter(method)
    yield Pair(
        f"{name}.fit",
        lambda: ours.fit(X, y),
        lambda: theirs.fit(X, y),
        lambda a, b: agree(use(a)(X), use(b)(X)),
    )
    yield Pair(f"{name}.{method}", lambda: use(ours)(X), lambda: use(theirs)(X), agree)


def _fit_and_predict(model: Any, X: Matrix, y: Labels, new: Matrix) -> Vector:
    return model().fit(X, y).predict(new)


def _decay(x: Vector, size: float, rate: float, floor: float) -> Vector:
    return size * np.exp(-rate * x) + floor
