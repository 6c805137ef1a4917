"""The Sphinx extension that turns executed chapters into the static site."""

import sys
from importlib import import_module
from typing import Any

# Where it finds this optional checker of IRIs, jsonschema takes over a second to import
# it, in each process of a build. No notebook or setting is checked for one.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

# By name, so that a process that needs one file here doesn't wait for them all.
PARTS = (
    "attempts",
    "blocks",
    "catalog",
    "course",
    "dropped",
    "formulas",
    "freshness",
    "gallery",
    "pages",
    "player",
    "previews",
    "pruning",
    "reference",
    "search",
)


def parts() -> list[Any]:
    return [import_module(f"{__name__}.{part}") for part in PARTS]


def setup(app: Any) -> dict[str, bool]:
    for part in parts():
        part.setup(app)
    return {"parallel_read_safe": False, "parallel_write_safe": False}
