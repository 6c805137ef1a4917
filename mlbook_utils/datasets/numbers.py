"""Numbers as people write them: 1,234.5 or 1.234,5 or $12 or 8%, or n/a for none."""

import re

# A cell is text, unless a workbook stored it as a fraction, which needs no reading.
Cell = str | float

GAPS = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null"}
# These mean something among words (Na is sodium), but among numbers they are gaps.
NUMBER_GAPS = GAPS | {
    *("na", "Na", "n.a.", "N.A.", "N/a", "NAN", "Null", "missing", "Missing"),
    *("-", "--", "–", "—", "?", ".", "..", "..."),
    *("#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
}

CURRENCY = "[$€£¥₹₩₽₺]"
SPACES = " \u00a0\u202f'’"
THOUSANDS = {".": "," + SPACES, ",": "." + SPACES}
PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?|-?(?i:inf|infinity)")


def _spelling(decimal: str) -> re.Pattern[str]:
    group = f"[{THOUSANDS[decimal]}]"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if decimal == "." else ""
    whole = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+{indian}|\d+"
    return re.compile(
        rf"(?P<sign>[-−–+]?)(?P<before>{CURRENCY}?)\s?(?P<late_sign>[-−–]?)"
        rf"(?P<digits>(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)"
        rf"(?:[eE](?P<power>[-+]?\d{{1,3}}))?\s?(?P<after>%|{CURRENCY}|)"
    )


SPELLINGS = {decimal: _spelling(decimal) for decimal in ".,"}
TO_PYTHON = {mark: str.maketrans(mark, ".", THOUSANDS[mark]) for mark in ".,"}


def read_number(cell: Cell, decimal: str) -> tuple[float, str] | None:
    """A cell's value and unit under this decimal mark, or None if not a number."""
    if not isinstance(cell, str):
        return cell, ""
    if decimal == "." and PLAIN.fullmatch(cell):  # Most cells: skip the slow pattern.
        return int(cell) if cell.lstrip("-").isdecimal() else float(cell), ""
    in_brackets = cell.startswith("(") and cell.endswith(")")  # An accountant's minus.
    parts = SPELLINGS[decimal].fullmatch(f"-{cell[1:-1]}" if in_brackets else cell)
    if not parts or (parts["sign"] and parts["late_sign"]):
        return None
    digits = parts["digits"].translate(TO_PYTHON[decimal])
    power = int(parts["power"] or 0) - 2 * (parts["after"] == "%")
    is_whole = digits.isdecimal() and not parts["power"] and not power
    size = int(digits) if is_whole else float(f"{digits}e{power}")
    negative = parts["sign"] + parts["late_sign"] not in ("", "+")
    return -size if negative else size, parts["before"] + parts["after"]


def is_number(cell: Cell) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return any(read_number(cell, decimal) for decimal in ".,")
