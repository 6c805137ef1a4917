"""From a table and the name of a column, to something that a model can learn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype, is_string_dtype

from mlbook_utils.inputs import refuse_non_numbers

FEWEST_ROWS = 20
MOST_NUMBERED_CLASSES = 5
GAP = "(gap)"
ID_NAME = re.compile(r"(\b|_)(id|Id|ID)\b|[a-z]I[dD]$")


@dataclass(frozen=True, eq=False)
class Problem:
    """What `frame_problem` decided. Print it for a report."""

    target: str
    task: str  # "number" or "class"
    rows: pd.DataFrame  # those that have an answer
    unanswered: int
    used: list[str]
    skipped: dict[str, str]  # each with its reason

    def __str__(self) -> str:
        values = self.rows[self.target].nunique()
        return "\n".join(
            [
                f"Rows set aside because {self.target} is a gap: {self.unanswered}",
                f"{self.target} is a {self.task}, with {values:,} different values.",
                *(f"Skipping {name}: {why}" for name, why in self.skipped.items()),
                f"Columns to learn from: {len(self.used)}",
            ]
        )

    def features(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The used columns of these rows, or of new ones, as numbers and categories."""
        require_columns(rows, self.used)
        features = {}
        for name in self.used:
            column = rows[name]
            # The original decides the kind, as a new file may have only gaps here.
            if is_datetime64_any_dtype(self.rows[name]):
                when = pd.to_datetime(column).dt
                features[f"{name} (year)"] = when.year + when.day_of_year / 366
                features[f"{name} (month)"] = when.month_name().fillna(GAP)
                features[f"{name} (weekday)"] = when.day_name().fillna(GAP)
            elif is_numeric_dtype(self.rows[name]):
                refuse_non_numbers(column.dropna(), f"Column {name!r}")
                features[name] = column.astype("Float64").astype(float)
            else:
                features[name] = column.astype("string").fillna(GAP).astype(str)
        return pd.DataFrame(features)


def frame_problem(
    table: pd.DataFrame,
    target: str,
    leave_out: Sequence[str] = (),
    keep_in: Sequence[str] = (),
    kind: str | None = None,
) -> Problem:
    """Decide how to predict the column `target` from the rest of a table.

    Gives `.rows`, those with an answer; `.task`, which is `kind` or else a guess of
    "number" or "class"; and `.features(rows)`. Columns that look like IDs are skipped,
    unless they are in `keep_in`, and so are those in `leave_out`.

    >>> from mlbook_utils.datasets import load_titanic
    >>> problem = frame_problem(load_titanic(), "Survived")
    >>> problem.task, list(problem.skipped)
    ('class', ['PassengerId', 'Name', 'Ticket', 'Cabin'])
    """
    if isinstance(leave_out, str) or isinstance(keep_in, str):
        raise ValueError('leave_out and keep_in are lists of names, such as ["price"].')
    require_columns(table, [target, *leave_out, *keep_in])
    table = table.infer_objects()  # Numbers kept as Python objects are still numbers.
    rows = table.dropna(subset=[target])
    if len(rows) < FEWEST_ROWS:
        raise ValueError(
            f"Only {len(rows)} rows have a {target!r}. It takes at least {FEWEST_ROWS}."
        )
    task = task_for(rows[target], kind)
    others = table.columns.drop(target)
    reasons = {name: reason_to_skip(table[name], leave_out, keep_in) for name in others}
    skipped = {name: reason for name, reason in reasons.items() if reason}
    used = [name for name in others if name not in skipped]
    if not used:
        raise ValueError("No column is left to predict from. Name one in keep_in.")
    return Problem(target, task, rows, len(table) - len(rows), used, skipped)


def require_columns(table: pd.DataFrame, names: Sequence[str]) -> None:
    """Refuse anything but a table that has each of these columns, once."""
    if not isinstance(table, pd.DataFrame):
        raise ValueError("The table must be a DataFrame, such as read_table gives.")
    if not table.columns.is_unique:
        repeated = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"Two columns are called {repeated!r}. Rename or drop one.")
    for name in names:
        if name not in list(table):
            closest = get_close_matches(str(name), map(str, table), n=5, cutoff=0)
            raise ValueError(f"There is no column {name!r}. The closest are {closest}.")


def task_for(answers: pd.Series, kind: str | None) -> str:
    """Whether these answers are a "number" or a "class", if they can be learned."""
    target, counts = answers.name, answers.value_counts()
    counts = counts[counts > 0]  # A categorical column also counts its unused classes.
    numeric = is_numeric_dtype(answers)
    many = len(counts) > MOST_NUMBERED_CLASSES
    task = kind or ("number" if numeric and many else "class")
    if task not in ("number", "class"):
        raise ValueError(f'kind must be "number", "class" or None, not {kind!r}.')
    if task == "number" and not numeric:
        raise ValueError(f"{target!r} can't be a {kind!r}. Set kind = None.")
    if is_datetime64_any_dtype(answers):
        raise ValueError(f"{target!r} holds dates. Predict a number of days instead.")
    if len(counts) < 2:
        raise ValueError(f"{target!r} never changes, so there is nothing to predict.")
    if task == "class" and (len(counts) > len(answers) / 4 or counts.iloc[1] < 3):
        raise ValueError(
            f"{target!r} has too few rows for each of its {len(counts)} classes. "
            'Merge some, add rows or, if it is an amount, set kind = "number".'
        )
    return task


def reason_to_skip(
    column: pd.Series, leave_out: Sequence[str], keep_in: Sequence[str]
) -> str | None:
    """Why a model shouldn't see this column, if it shouldn't."""
    values = column.dropna()
    if column.name in leave_out:
        return "you left it out"
    if values.nunique() < 2:
        return "it never changes"
    if column.name in keep_in:
        return None
    if is_string_dtype(values) and values.nunique() > len(values) / 2:
        return "most of its entries are different, like names"
    if values.is_unique and ID_NAME.search(str(column.name)):
        return "it looks like an ID"
    if values.dtype.kind in "if" and not values.between(1800, 2100).all():  # not years
        steps = values.sort_values().diff().dropna()
        if len(steps) >= 10 and steps.min() == 1 and (steps == 1).mean() > 0.9:
            return "it counts the rows"
    return None
