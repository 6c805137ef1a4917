"""The helpers' speed beside scikit-learn and SciPy, and its growth with the data.

Run `python -m benchmarks.helpers`. Both sides get one thread, and times are CPU times.
A pair whose answers disagree stops the run.
"""

import warnings
from collections.abc import Callable, Iterator
from statistics import geometric_mean

from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from benchmarks import helper_pairs, helper_solos
from benchmarks.helper_pairs import Pair, classification_metrics
from benchmarks.helper_solos import Solo
from benchmarks.meter import seconds, traced_megabytes

ROWS = 300
GROWTH = 3_000, 30_000


def print_comparisons() -> None:
    """A row for each pair, and then their summary."""
    _header("Helper", "Our ms", f"Their time over ours, {ROWS} rows")
    speeds: dict[str, list[float]] = {}
    for group in helper_pairs.GROUPS:
        for pair in group(ROWS):
            if not pair.agree(pair.ours(), pair.theirs()):
                raise SystemExit(f"{pair.name}: the answers disagree.")
            ours, theirs = seconds(pair.ours, pair.theirs)
            _row(pair.name, f"{ours * 1000:.2f}", f"{theirs / ours:.2f}x")
            kind = "The rest"
            if group is classification_metrics:
                kind = "Classification metrics"
            elif pair.name.startswith(("DecisionTree", "RandomForest")):
                kind = "Trees and forests"
            speeds.setdefault(kind, []).append(theirs / ours)
    speeds["All but trees"] = speeds["The rest"] + speeds["Classification metrics"]
    _header("Kind", "Pairs", "Geometric mean")
    for kind, some in speeds.items():
        _row(kind, str(len(some)), f"{geometric_mean(some):.2f}x")


def print_growth() -> None:
    """Every helper, on some data and on ten times as much."""
    print(f"\nFrom {GROWTH[0]:,} rows to {GROWTH[1]:,}. Memory here is Python's and")
    print("NumPy's, and misses what compiled code allocates for itself.")
    _header("Helper", "ms", "Time grows", "MB", "Memory grows")
    groups: list[Callable[[int], Iterator[Pair | Solo]]]
    groups = [*helper_pairs.GROUPS, *helper_solos.GROUPS]
    for group in groups:
        for small, large in zip(*map(group, GROWTH), strict=True):
            before, after = seconds(small.ours, large.ours)
            less, more = traced_megabytes(small.ours), traced_megabytes(large.ours)
            _row(
                large.name,
                f"{after * 1000:.2f}",
                f"{after / before:.1f}x",
                f"{more:.2f}",
                f"{more / less:.1f}x",
            )


def _header(*titles: str) -> None:
    print()
    _row(*titles)
    _row("---", *["---:"] * (len(titles) - 1))


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    # scikit-learn's network is held to the same number of steps as ours, and warns.
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        print_comparisons()
        print_growth()
