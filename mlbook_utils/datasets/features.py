"""A column as features. Its type comes from training, and each cell is read alone."""

from contextlib import suppress

import pandas as pd

from mlbook_utils.datasets.numbers import GAPS

GAP = "(gap)"


def type_of(column: pd.Series) -> str:
    """Whether a column holds "numbers", "dates", "times" (durations) or "text"."""
    kind = column.dropna().infer_objects().dtype.kind
    return (
        "numbers" if kind in "biuf" else {"M": "dates", "m": "times"}.get(kind, "text")
    )


def is_whole(column: pd.Series) -> bool:
    return type_of(column) == "numbers" and not (as_numbers(column) % 1).any()


def features_of(column: pd.Series, training: pd.Series) -> dict[str, pd.Series]:
    """The features that `column` gives, taken to be of the same type as `training`."""
    name = training.name
    match type_of(training):
        case "numbers":
            return {name: as_numbers(column)}
        case "times":
            return {name: as_times(column).dt.total_seconds()}
        case "dates":
            when = as_dates(column).dt
            return {
                f"{name} (year)": when.year + when.day_of_year / 366,
                f"{name} (month)": when.month_name().fillna(GAP),
                f"{name} (weekday)": when.day_name().fillna(GAP),
            }
    return {name: as_categories(column, training)}


def as_numbers(column: pd.Series) -> pd.Series:
    cells = column.astype(object).where(column.notna(), None)
    numbers = pd.to_numeric(cells, errors="coerce").astype(float)
    return checked(numbers, column, "numbers")


def as_times(column: pd.Series) -> pd.Series:
    # Left to itself, pandas takes a bare number for nanoseconds, here and in a date.
    times = pd.to_timedelta(text_like(column, r".*\d:\d\d:\d\d"), errors="coerce")
    return checked(times, column, "times, such as 0:45:12")


def as_dates(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "M":
        return column
    text = text_like(column, r"\d{4}-\d\d")
    dates = pd.to_datetime(text, format="ISO8601", errors="coerce")
    return checked(dates, column, "dates, such as 2024-01-31")


def text_like(column: pd.Series, pattern: str) -> pd.Series:
    """The cells that start with `pattern`, as text, and gaps for the rest."""
    text = column.astype(object).astype("string")
    return text.where(text.str.match(pattern, na=False))


def checked(converted: pd.Series, column: pd.Series, expected: str) -> pd.Series:
    """Refuse a conversion that turned a filled cell into a gap."""
    lost = (column.notna() & converted.isna()).to_numpy()
    if lost.any():
        cell = column.iloc[lost.argmax()]
        found = f"text ({cell!r})" if isinstance(cell, str) else cell
        raise ValueError(
            f"Column {column.name!r} contains {found} in row {lost.argmax() + 1}, but "
            f"the model learned from {expected}. Correct or empty that cell."
        )
    return converted


def as_categories(column: pd.Series, training: pd.Series) -> pd.Series:
    """Each cell as training spelled it, though 02134 may arrive as 2134.0."""
    known = set(map(spelling, training.dropna().unique()))
    by_value = {value_of(label): label for label in sorted(known)}
    has_codes = any(map(str.isdecimal, known))

    def category(cell: object) -> str:
        text = spelling(cell)
        if text in known:
            return text
        if text in GAPS:
            return GAP
        if value_of(text) in by_value:
            return by_value[value_of(text)]
        if isinstance(cell, str) or (has_codes and text.isdecimal()):
            return text
        # It may have been typed as a category that the model knows, such as "5%".
        raise ValueError(
            f"Column {column.name!r} contains {cell}, but the model learned from "
            "text. Load the new file with problem.read, which keeps it as typed."
        )

    cells = column.astype(object).map(category, na_action="ignore")
    return cells.where(column.notna(), GAP).astype(str)


def spelling(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def value_of(text: str) -> float | str:
    with suppress(ValueError):
        return float(text)
    return text
