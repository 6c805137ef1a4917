"""Dates and times as people write them: 2024-01-31, 31/01/24, Jan 2024 or 0:45:12."""

import re
from functools import partial

import pandas as pd

CLOCK = r"(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: [AP]M)?)?"
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
VERSION = r"\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$"  # Such as 1.2.10.
PARTS = rf"^(?!{VERSION})(\d\d?)[-/.]([0-3]?\d|{MONTH})[-/.](\d{{4}}|\d\d)({CLOCK})$"
DATE = re.compile(
    rf"{PARTS}|\d{{4}}[-/.]\d\d?[-/.]\d\d?{CLOCK}|(1[6-9]|20)\d\d-(0[1-9]|1[0-2])"
    rf"|((\d\d? )?{MONTH}[ -]|{MONTH} \d\d?,? )\d{{4}}{CLOCK}"
)
DURATION = re.compile(r"(\d{1,4} days?,? )?\d{1,5}:[0-5]\d:[0-5]\d(\.\d+)?")
SEASONS = {f"{year}-{(year + 1) % 100:02}" for year in range(1600, 2100)}  # 2010-11


def read_dates(cells: pd.Series, day_first: bool | None) -> list[pd.Series]:
    """Each way to read a column as dates or durations. A cell that isn't one is NaT."""
    values = cells.unique()
    times = cells.where(cells.isin([*filter(DURATION.fullmatch, values)]))
    if 2 * times.count() > len(cells):
        return [pd.to_timedelta(times)]
    dates = cells.where(cells.isin([*filter(DATE.fullmatch, values)]))
    if 2 * dates.count() <= len(cells) or SEASONS.issuperset(values):
        return []
    orders = {True: ["dmy"], False: ["mdy"], None: ["dmy", "mdy", "ymd"]}[day_first]
    ways = (dates.str.replace(PARTS, partial(_iso, o), regex=True) for o in orders)
    return [pd.to_datetime(way, format="mixed", errors="coerce") for way in ways]


def _iso(order: str, date: re.Match[str]) -> str:
    """Put the year first: pandas takes dayfirst as a hint, and swaps 01/13 quietly."""
    year, month, day = (date[order.index(part) + 1] for part in "ymd")
    # Programs disagree on whether 50 is 1950 or 2050, so it is neither.
    if len(year) == 2 and not "40" <= year < "69":
        year = ("20" if year < "40" else "19") + year
    fits = len(year) == 4 and len(day) <= 2 and (order == "dmy" or date[2].isdecimal())
    return f"{year}-{month}-{day}{date[4]}" if fits else ""
