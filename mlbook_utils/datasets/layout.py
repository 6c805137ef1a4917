"""Finding the table among the cells: its header, its rows and the notes around it."""

import re
from itertools import count, pairwise, zip_longest
from statistics import median_high, mode

import numpy as np
import pandas as pd

from mlbook_utils.datasets.cells import TOP_ROWS, Cells
from mlbook_utils.datasets.dates import DATE
from mlbook_utils.datasets.numbers import NUMBER_GAPS, Cell, is_number

NOTE = re.compile(r"(sources?|notes?)\s*:|© |```", re.IGNORECASE)
TOTAL = re.compile(r"(grand )?\b(totals?|sum|average|mean)\b:?", re.IGNORECASE)
MAX_NOTES = 10
YEAR = re.compile(r"(19|20)\d\d")
HEADER_HINT = "Give the row of names as header_row=, or header=False if there is none."
END_HINT = "Give the last row of data as last_row=."


def find_table(
    cells: Cells, header: bool, first: int | None, last: int | None
) -> pd.DataFrame:
    """The rows of data under their column names, indexed by their row in the file."""
    widths = pd.Series([0, *map(len, cells.rows)])
    columns = enumerate(zip_longest(*cells.rows, fillvalue=""), start=1)
    grid = _trimmed(pd.DataFrame(dict(columns), widths.index[1:], dtype=object))
    if grid.empty:
        raise ValueError("the file is empty.")
    for option, row in [("header_row", first), ("last_row", last)]:
        if row is not None and row not in grid.loc[first:].index:
            raise ValueError(f"{option}={row!r} is not a filled row of the table.")
    if header and first is None:
        first = _find_header(grid.loc[:last].head(TOP_ROWS), widths, cells.spaced)
    table = _trimmed(grid.loc[first : last or _find_end(grid.loc[first:], widths)])
    for (row, column), value in cells.merged.items():
        if row in table.index and column in table:
            table.at[row, column] = value
    names = table.iloc[0] if header else "column " + table.columns.to_series().map(str)
    _check_widths(table, names, widths)
    body = table.iloc[int(header) :]
    if len(names) > 1 and not "".join(map(str, body.values[:1].flat)).strip("-=:"):
        body = body.iloc[1:]  # A row of dashes under the names.
    if body.empty:
        raise ValueError(f"there are no rows of data below row {table.index[0]}.")
    for row in grid.index.difference(body.index).difference([first]):
        print(f"Skipped row {row}: {' '.join(map(str, grid.loc[row])).strip()!r:.70}")
    return body.set_axis(_column_names(names), axis=1)


def _trimmed(grid: pd.DataFrame) -> pd.DataFrame:
    filled = grid != ""
    return grid.loc[filled.any(axis=1), filled.any()].copy()


def _find_header(top: pd.DataFrame, widths: pd.Series, spaced: set[int]) -> int:
    """The first row as wide as the data, provided that it reads as names."""
    counts, reach = (top != "").sum(axis=1), (top != "").cumsum(axis=1).idxmax(axis=1)
    wide = reach[counts >= min(2, counts.max())]
    usual = median_high(wide.iloc[len(wide) // 2 :])
    half = min(top.columns.get_loc(usual) + 1, counts.max()) / 2
    row = ((reach >= usual) & (counts >= half)).idxmax()
    while _evidence(top, row) < 0 and counts.get(row - 1, 0) > 1:
        row -= 1  # A header whose last name is missing falls short.
    # A title can be as wide. It is spaced like a sentence, or an empty row follows it.
    below = min(top.loc[row + 1 :].index, default=row)
    is_spaced = row in spaced and below not in spaced
    if (is_spaced or below > row + 1) and counts[below] == counts.loc[below:].max():
        is_odd = counts[row] > counts[below] or _evidence(top, row) < 0
        needed = 1 if is_spaced and is_odd else min(2, top.shape[1])
        row = below if _evidence(top, below) >= needed else row
    # Among words alone, a title with separators may as well be the first of the names.
    is_contested = row - 1 in top.index and widths[row - 1] > 1
    if _evidence(top, row) < (1 if is_contested else 0):
        raise ValueError(f"row {row} looks like data, not a header. {HEADER_HINT}")
    words = [str(cell).split() for cell in top.loc[row:].iloc[:, 0]]
    in_step = top.shape[1] == 1 and len(set(map(len, words))) == 1 < len(words[0])
    if in_step and any(map(is_number, words[-1])):
        fix = f'Pass separator=" " or, if it is one column, header_row={row}.'
        raise ValueError(f"its columns seem to be separated by spaces. {fix}")
    return row


def _kind(cell: Cell) -> str:
    if is_number(cell) or str(cell).lower() in ("true", "false"):
        return "number"
    return "date" if DATE.fullmatch(str(cell)) else "word"


def _evidence(top: pd.DataFrame, row: int) -> int:
    """Above 0 if a row looks like column names, below 0 if like data, 0 if unclear."""
    names, values, gaps, repeats, labels, numbers = 0, 0, 0, 0, 0, []
    for cell, *below in top.loc[row:].to_numpy().T:
        below = [str(other) for other in below if other not in NUMBER_GAPS] or [""]
        kind = mode(map(_kind, reversed(below)))
        if str(cell).isdecimal() and not all(map(YEAR.fullmatch, below)):
            numbers.append(int(cell))
        elif is_number(cell) or _kind(cell) == kind != "word":
            values += 1
        elif cell in NUMBER_GAPS:
            gaps += cell != "" and kind != "word"
        else:
            names, repeats = names + (kind != "word"), repeats + (cell in below)
            labels += min(map(below.count, below)) > 1  # A name over categories.
    # Numbers can be names if they are years in order, or count 0, 1, 2 beside a name.
    steps, are_years = set(np.diff(numbers)), all(1900 <= n < 2100 for n in numbers)
    in_order = {*np.sign([*steps])} in ({1}, {-1}) or (names and not steps)
    if (are_years and in_order) or (names and steps == {1}):
        names, numbers = names + len(numbers), []
    if values or numbers:
        return names - values - len(numbers) or -1
    is_data = gaps or 2 * repeats > top.shape[1]
    return names or (-1 if is_data else int(labels > 0 and not repeats))


def _find_end(table: pd.DataFrame, widths: pd.Series) -> int:
    """The last row above any closing notes, which have one cell each."""
    wide = table.index[(table != "").sum(axis=1) > 1]
    rows = table.loc[wide[-1] :].tail(MAX_NOTES + 1) if len(wide) else table.tail(2)
    for above, row in pairwise(rows.index):
        column = (table.loc[row] != "").idxmax()
        cell = str(table.at[row, column])
        over = table.loc[:above, column].iloc[1:].tail(TOP_ROWS)
        is_apart = len(wide) > 0 and row > above + 1 and " " in cell
        is_suspect = _kind(cell) == "word" and (is_apart or cell[:2] in ("# ", "* "))
        is_misfit = widths[row] < widths[above] or "word" not in map(_kind, over)
        if NOTE.match(cell) or (is_suspect and is_misfit):
            return above
        # Only a spreadsheet pads a note like a row, and it pads empty rows too.
        if is_suspect and not widths[row - 1] <= 1 < widths[row]:
            raise ValueError(f"row {row} ({cell!r}) may be a note or data. {END_HINT}")
    return table.index[-1]


def _check_widths(table: pd.DataFrame, names: pd.Series, widths: pd.Series) -> None:
    """Refuse rows whose cells may have slid into the wrong columns."""
    top, last_name = table.index[0], names.index[names != ""][-1]
    width, filled = min(last_name, widths[top]), table != ""
    # An unnamed column is real if the header has room for it and most rows use it.
    is_real = (table.columns <= widths[top]) & (filled.mean() >= 0.5)
    is_long = filled.loc[:, (table.columns > width) & ~is_real].any(axis=1)
    if (is_ragged := is_long | (widths[table.index] < width)).any():
        row = is_ragged.idxmax()
        raise ValueError(
            f"row {row} has {'more' if is_long[row] else 'fewer'} cells than "
            f"row {top}. Check its separators and quotes. {HEADER_HINT} {END_HINT}"
        )


def check_for_totals(table: pd.DataFrame) -> None:
    """Refuse a closing row that its label, or arithmetic, shows to be a summary."""
    numbers = table.select_dtypes(["int64", "float64"]).replace(np.inf, np.nan)
    for row in table.index[1:][-3:]:
        label = next((cell for cell in table.loc[row] if isinstance(cell, str)), "")
        above, last = numbers.loc[: row - 1], numbers.loc[row]
        if last.isna().all() or (table.loc[: row - 1] == label).any(axis=None):
            continue
        is_sum = np.isclose(above.sum(), last, rtol=0.001, atol=0)
        fits = (is_sum | np.isclose(above.mean(), last, rtol=0.02, atol=0)).any()
        # 1, 2 and 4 may add up to 7 by chance, but six numbers hardly do.
        terms = (above.loc[:, is_sum] > 0).sum()
        adds_up = terms[terms > 2].sum() >= 6 and 2 * is_sum.sum() >= last.count()
        if TOTAL.fullmatch(label) or (TOTAL.search(label) and fits) or adds_up:
            raise ValueError(f"row {row} looks like a total of those above. {END_HINT}")


def _column_names(header: pd.Series) -> list[str]:
    """A blank name becomes "column 3", and a second "price" becomes "price (2)"."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        name = " ".join(str(cell).split()) or f"column {position}"
        copies = (f"{name} ({n})" if n > 1 else name for n in count(1))
        names[next(copy for copy in copies if copy not in names)] = None
    return list(names)
