"""From a file to rows of cells, before anything is taken for a name or a number."""

import csv
import gzip
import io
import re
import warnings
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import charset_normalizer
import openpyxl

from mlbook_utils.datasets.numbers import NUMBER_GAPS, Cell, is_number

MAX_BYTES = 100_000_000
MAX_CELLS = 20_000_000
TOP_ROWS = 100  # How many rows decide the separator and the header.
SEPARATORS = "\x1f\t;,|"  # None comes first. A tie goes to the earlier, as in 1,5;2,5.
OTHER_FORMATS = r"\.(xlsb?|ods|numbers|jsonl?|xml|html|parquet|pdf|docx|zip)"
QUOTED = r'"(?:[^"]++|"")*+"'
RECODE = 'Save it as "CSV UTF-8", or name its encoding, as in encoding="cp1250".'


class Cells(NamedTuple):
    rows: list[list[Cell]]  # Each is as long as in the file. An empty cell is "".
    separator: str | None
    spaced: set[int]  # Rows with a space after a separator, as a sentence has.
    merged: dict[tuple[int, int], Cell]  # By row and column, which count from 1.


def read_cells(path: Path, sheet: str | None, **dialect: Any) -> Cells:
    """Every cell of one sheet of a workbook, or of a text file."""
    if path.is_dir():
        raise ValueError("this is a folder. Give the path of one file inside it.")
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path.resolve()}. Check the path.")
    suffix = path.suffix.lower()
    if re.fullmatch(OTHER_FORMATS, suffix):
        raise ValueError(f"{suffix} files can't be read. Save it as .xlsx or .csv.")
    if suffix in (".xlsx", ".xlsm"):
        return _read_sheet(path, sheet)
    if sheet is not None:
        raise ValueError("only an .xlsx file has sheets. Leave out sheet=.")
    try:
        with gzip.open(path) if suffix == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise ValueError("it is damaged, or not a gzip file.") from None
    _check_size(size=len(data))
    return _read_text(data, **dialect)


def _check_size(size: int = 0, cells: int = 0) -> None:
    if size > MAX_BYTES or cells > MAX_CELLS:
        limit = f"{MAX_CELLS:,} cells or {MAX_BYTES / 1e6:g} MB, unpacked"
        raise ValueError(f"it is past the limit of {limit}. Save a part of it.")


def encoding_of(data: bytes) -> str:
    """UTF-8 or UTF-16 if the bytes are valid as that, and otherwise Windows-1252."""
    # Left to judge how much a table looks like prose, the library garbles short files.
    known = ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(
        data, 1, 1, threshold=100, cp_isolation=known, preemptive_behaviour=False
    ).best()
    return match.encoding if match else "utf_8"


def _read_text(
    data: bytes, encoding: str | None, separator: str | None, quotes: bool | None
) -> Cells:
    taken = encoding or encoding_of(data)
    try:
        text = data.decode(taken).removeprefix("\ufeff").replace("\0", "")
    except (UnicodeError, LookupError):
        raise ValueError(f"it is not readable as text in {taken}. {RECODE}") from None
    if re.search(r"[\x01-\x08]", text):
        raise ValueError("it is not a text file. Save a workbook as .xlsx.")
    if taken == "cp1252" != encoding and (odd := re.search(r"\w{,9}[^\0-~]\w*", text)):
        print(f"Read as Windows-1252. Is {odd[0]!r:.40} misspelled? {RECODE}")
    # A Mac may store é as two characters, which would not equal a typed é.
    text = normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text))
    if hint := re.match(r'"?sep=(.)"?(?=\n)', text):  # Excel's way to name it.
        text, separator = text[hint.end() :], separator or hint[1]
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    separator = separator or max(SEPARATORS, key=lambda mark: _agreement(text, mark))
    rows = _split(text, separator, quotes)
    _check_size(cells=len(rows) * max(map(len, rows), default=0))
    top = enumerate(text.split("\n", TOP_ROWS)[:TOP_ROWS], start=1)
    spaced = {row for row, line in top if f"{separator} " in line}
    return Cells([list(map(str.strip, row)) for row in rows], separator, spaced, {})


def _reader(text: str, separator: str, **dialect: Any) -> Any:
    lines = io.StringIO(text)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)


def _agreement(text: str, separator: str) -> int:
    """How many of the top rows this separator cuts into the same number of cells."""
    rows = list(islice(filter(None, _reader(text, separator)), TOP_ROWS))
    cut = [row for row in rows if len(row) > 1]
    # One column, in which a few cells hold the mark or all are like 1,5.
    rare = len(cut) < max(2, len(rows) / 3)
    numbers = all(is_number(separator.join(row)) for row in cut)
    if rows and len(rows[0]) == 1 and (rare or numbers):
        return 0
    return max(Counter(map(len, cut)).values(), default=0)


def _split(text: str, separator: str, quotes: bool | None) -> list[list[str]]:
    if quotes is False or '"' not in text:
        return list(_reader(text, separator, quoting=csv.QUOTE_NONE))
    # Spaces after a closing quote are harmless, but a strict reader refuses them.
    text = re.sub(rf"({QUOTED})( +(?={re.escape(separator)}|\n|$))?", r"\1", text)
    for escape in (None, "\\"):  # Some programs write \" for a quote.
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(_reader(text, separator, escapechar=escape, strict=True))
            break
        text = re.sub(r'(\\["\\])|\\', lambda m: m[1] or r"\\", text)  # Keep C:\data.
    else:
        raise ValueError(
            f'a quotation mark (") opens a cell in row {len(rows) + 1}, but none ends '
            "it. Correct that cell or, if the marks are only text, pass quotes=False."
        )
    row = next((n for n, cells in enumerate(rows, 1) if "\n" in "".join(cells)), 0)
    if row and not quotes and _look_like_rows(text, separator, len(rows[row - 1])):
        raise ValueError(
            f"quotation marks join row {row} to lines that look like rows themselves. "
            "Pass quotes=False if they are rows, or quotes=True if they are one cell."
        )
    return rows


def _look_like_rows(text: str, separator: str, width: int) -> bool:
    """Whether the lines with quotes are full rows, with no word under a number."""
    lines = [line.split(separator) for line in text.split("\n") if '"' in line]
    columns = (set(cells) - NUMBER_GAPS for cells in zip(*lines, strict=True))
    kinds = (set(map(is_number, cells)) for cells in columns)
    are_full = set(map(len, lines)) == {width}
    return are_full and (separator == "\t" or max(map(len, kinds)) < 2)


def _read_sheet(path: Path, name: str | None) -> Cells:
    """The named sheet, or else the only one with a table rather than a few notes."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(size=sum(part.file_size for part in archive.infolist()))
        # openpyxl warns about styles and drop-down lists, which hold no data.
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            book = openpyxl.load_workbook(file, data_only=True)
    except (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError):
        raise ValueError("it is damaged, locked or not really a workbook.") from None
    _check_size(cells=max(s.max_row * s.max_column for s in book))
    visible = [sheet for sheet in book if sheet.sheet_state == "visible"]
    sheets = [sheet.title for sheet in visible if any(map(any, sheet.values))]
    tables = [t for t in sheets if min(book[t].max_row, book[t].max_column) > 1]
    if name is None and len(tables or sheets) > 1:
        raise ValueError(f"it has several sheets, {sheets}. Choose one as sheet=.")
    if name not in (None, *sheets):
        raise ValueError(f"it has no sheet {name!r} to read, only {sheets}.")
    sheet = book[name or (tables or sheets)[0]] if sheets else book.active
    if name is None and len(sheets) > 1:
        print(f"Of the sheets {sheets}, only {sheet.title!r} was read.")
    rows = [list(map(_stored, row)) for row in sheet.rows]
    blocks = sheet.merged_cells.ranges
    merged = {at: rows[b.min_row - 1][b.min_col - 1] for b in blocks for at in b.cells}
    return Cells(rows, None, set(), merged)


def _stored(cell: Any) -> Cell:
    value = "" if cell.value is None or cell.data_type == "e" else cell.value  # #REF!
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))  # Some programs store 2024 as 2024.0.
    return value if isinstance(value, float) else normalize("NFC", str(value).strip())
