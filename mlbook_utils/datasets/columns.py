"""Deciding what each column holds: numbers, dates, true and false, or text."""

import re
from decimal import Decimal
from typing import NoReturn

import pandas as pd

from mlbook_utils.datasets.dates import read_dates
from mlbook_utils.datasets.layout import END_HINT, HEADER_HINT
from mlbook_utils.datasets.numbers import GAPS, NUMBER_GAPS, Cell, read_number

UNITS_HINT = f"Delete a row of units. {HEADER_HINT}"
Reading = dict[Cell, tuple[float, str]]  # Each different cell's value and unit.


def convert_columns(
    table: pd.DataFrame,
    separator: str | None,
    decimal: str | None,
    day_first: bool | None,
    text: list[str],
) -> pd.DataFrame:
    """Give each column of cells its type."""
    if unknown := [name for name in text if name not in table]:
        raise ValueError(f"it has no column {unknown[0]!r}, only {list(table)}.")
    readings = {name: _readings(table[name]) for name in table if name not in text}
    shown = {mark for marks in readings.values() if len(marks) == 1 for mark in marks}
    columns = {name: table[name][table[name] != ""].astype(str) for name in text}
    na_is_gap = any("NA" in table[name].values for name in readings if readings[name])
    for name, found in readings.items():
        cells = table[name]
        if found:
            mark = decimal or _decimal_mark(cells, found, shown - {""}, separator)
            columns[name] = _as_numbers(cells, found.get(mark, [*found.values()][0]))
        else:
            columns[name] = _as_other(cells, day_first, na_is_gap)
    return pd.DataFrame(columns, index=table.index, columns=table.columns)


def _refuse(cells: pd.Series, cell: Cell, fault: str, fix: str = "") -> NoReturn:
    row, name = (cells == cell).idxmax(), cells.name
    hints = {cells.index[-1]: END_HINT, cells.index[0]: UNITS_HINT}
    fix = fix or f"Correct it, or pass text=[{name!r}]. {hints.get(row, '')}".strip()
    raise ValueError(f"{cell!r:.70} in row {row} of column {name!r} {fault}. {fix}")


def _readings(cells: pd.Series) -> dict[str, Reading]:
    """A column's numbers under each decimal mark that fits, or "" if both agree."""
    values = [cell for cell in cells.unique() if cell not in NUMBER_GAPS]
    if not values:
        return {"": {}} if cells.isin(GAPS).all() else {}
    # Digits with leading zeros, like the postal code 02134, are labels.
    digits = all(str(cell).isdecimal() for cell in values)
    if digits and any(re.match(r"0\d", cell) for cell in values):
        return {}
    read = {m: {c: n for c in values if (n := read_number(c, m))} for m in ".,"}
    fitting = {mark: found for mark, found in read.items() if len(found) == len(values)}
    numbers = {*read["."], *read[","]}
    if not fitting and numbers and not _is_text(cells, values, numbers):
        most = max(read.values(), key=len)
        stray = next(cell for cell in values if cell not in most)
        fault = "has another decimal mark" if stray in numbers else "is not a number"
        _refuse(cells, stray, f"{fault}, unlike others there")
    return {"": read["."]} if fitting and read["."] == read[","] else fitting


def _is_text(cells: pd.Series, values: list[Cell], numbers: set[Cell]) -> bool:
    """Whether a column is text, rather than numbers with a few odd cells."""
    words = set(values) - numbers
    are_whole = all(str(cell).isdecimal() for cell in numbers)
    # A car's drive, say: 4 beside f and r.
    are_common = cells.isin(words).sum() > max(1, cells.isin(values).sum() / 5)
    are_few = (len(numbers) == 1 and are_whole) or len(words) > 2 * len(numbers)
    # Ticket numbers, say: 373450 beside many like "PC 17599".
    codes = [word for word in words if re.match(r"[A-Z].*\d", str(word))]
    are_codes = are_whole and len(codes) > max(2, len(values) / 10)
    return (are_common and are_few) or are_codes


def _decimal_mark(
    cells: pd.Series, found: dict[str, Reading], shown: set[str], separator: str | None
) -> str:
    """The mark that alone fits this column, or that the rest of the file has shown."""
    if len(found) == 1:
        return next(iter(found))
    point, comma = found["."], found[","]
    has_commas = any("," in str(cell) for cell in point)
    if shown == {"."} or not (shown or has_commas or separator == ";"):
        return "."
    # 1,2 may be a list, so it takes semicolons too to make thousands of 1.250.
    if shown == {","} and (separator == ";" or (has_commas and separator != ",")):
        return ","
    cell = next(cell for cell in point if point[cell] != comma[cell])
    fix = f'Pass decimal="." for {point[cell][0]}, or decimal="," for {comma[cell][0]}.'
    _refuse(cells, cell, "is ambiguous", fix)


def _as_numbers(cells: pd.Series, reading: Reading) -> pd.Series:
    units = {unit: cell for cell, (value, unit) in reading.items() if value}
    if len(units.keys() - {""}) > 1 or {"%", ""} <= units.keys():
        one, other = (units[unit] for unit in sorted(units)[-2:])
        _refuse(cells, other, f"mixes units with {one!r}", "Write them all one way.")
    values = [reading[c][0] if c in reading else None for c in cells.to_numpy()]
    if all(isinstance(value, int) and abs(value) < 2**63 for value in values):
        return pd.Series(values, cells.index, dtype="int64")
    for cell, (value, _) in reading.items():
        if isinstance(value, int) and Decimal(str(float(str(value)))) != value:
            _refuse(cells, cell, "has too many digits to keep as a number")
    return pd.Series(values, cells.index, dtype="float64")


def _as_other(cells: pd.Series, day_first: bool | None, na_is_gap: bool) -> pd.Series:
    filled = cells[~cells.isin(GAPS)].astype(str)
    values = filled.unique()
    if {value.lower() for value in values} <= {"true", "false"}:
        truth = filled.str.lower() == "true"
        return truth if len(truth) == len(cells) else truth.astype("float64")
    if ways := read_dates(filled[~filled.isin(NUMBER_GAPS)], day_first):
        dates = max(ways, key=pd.Series.count)
        for row in dates.index[dates.isna()]:
            _refuse(
                cells, cells[row], "is not a full date or time, unlike others there"
            )
        for way in ways:
            for row in dates.index[(way != dates) & way.notna().all()]:
                fix = "Pass day_first=True, or False if the month comes first."
                _refuse(cells, cells[row], "is ambiguous", fix)
        return dates
    if "NA" in cells.values:
        # Beside APAC and EMEA, or DE and FR, NA is a place.
        if 2 * sum(bool(re.fullmatch("[A-Z]{2,5}", v)) for v in values) > len(values):
            return cells[~cells.isin(GAPS - {"NA"})].astype(str)
        if not na_is_gap:
            print(f"Took NA for a gap. If it is a name, pass text=[{cells.name!r}].")
    return filled
