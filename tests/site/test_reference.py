"""The reference page: what an entry says, and that no helper is left out."""

import doctest
import importlib
import inspect
import re
import shutil

import numpy as np
import pandas as pd
import pytest

from mlbook_utils.paths import book_root, pages_of
from mlbook_utils.site.build import build
from mlbook_utils.site.reference import describe, imported

PAGE = (book_root() / "chapters" / "helpers.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```helpers\n(.*?)^```", PAGE, re.M | re.S)
ENTRIES = list(imported("".join(BLOCKS)))
IMPORT = re.compile(r"^from mlbook_utils\S* import (?:\([^)]*\)|.*)", re.M)
PAGES = pages_of(book_root())


def look_up(module, name):
    # With a fromlist, the name may also be a submodule.
    return getattr(__import__(module, fromlist=[name]), name)


def left_out(names):
    """Functions and classes with no entry, and constants with no mention."""
    described = [look_up(*entry) for entry in ENTRIES]

    def is_covered(module, name):
        member = look_up(module, name)
        return member in described if callable(member) else f"`{name}`" in PAGE

    return sorted({f"{m}.{name}" for m, name in names if not is_covered(m, name)})


def used_in(text):
    """What a page imports, or reaches through an import, as in `plots.curve`."""
    for module, name in imported("\n".join(IMPORT.findall(text))):
        member = look_up(module, name)
        if inspect.ismodule(member):
            uses = re.findall(rf"(?<![\w.]){name}\.(\w+)", text)
            yield from ((member.__name__, use) for use in uses if use in vars(member))
        else:
            yield module, name


def test_everything_that_a_chapter_uses_is_in_the_reference():
    texts = [page.read_text(encoding="utf-8") for page in PAGES]
    used = {name for text in texts for name in used_in(text)}
    assert ("mlbook_utils.plots", "curve") in used
    assert left_out(used) == []


@pytest.mark.parametrize("part", ["", ".datasets", ".exercises", ".labs", ".plots"])
def test_everything_exported_is_in_the_reference(part):
    module = importlib.import_module(f"mlbook_utils{part}")
    assert left_out((module.__name__, name) for name in module.__all__) == []


def test_each_entry_has_a_docstring_and_appears_once():
    members = [look_up(*entry) for entry in ENTRIES]
    assert [member for member in members if not member.__doc__] == []
    assert [member for member in members if members.count(member) > 1] == []


def test_an_entry_gives_the_import_the_call_and_the_example():
    entry = describe("mlbook_utils", "softmax")
    assert "from mlbook_utils import softmax\n" in entry
    assert "\nsoftmax(logits, temperature=1)\n" in entry
    assert "```pycon\n>>> " in entry


def test_a_class_lists_its_own_methods_and_not_those_of_scikit_learn():
    entry = describe("mlbook_utils", "DecisionTree")
    assert "`.flowchart(feature_names=None)`" in entry
    assert "get_params" not in entry


def test_every_model_with_a_score_describes_it():
    scored = [entry for entry in ENTRIES if hasattr(look_up(*entry), "score")]
    assert ("mlbook_utils", "RandomForest") in scored
    assert [entry for entry in scored if "`.score(X" not in describe(*entry)] == []


def test_no_example_shows_a_wildcard_or_a_direction_to_doctest():
    text = "\n".join(describe(*entry) for entry in ENTRIES)
    examples = "".join(re.findall(r"^ *```pycon\n(.*?)```", text, re.M | re.S))
    lines = examples.splitlines()
    outputs = [line for line in lines if not line.lstrip().startswith((">>>", "..."))]
    assert [line for line in outputs if "..." in line or "<BLANKLINE>" in line] == []
    assert "doctest" not in examples


@pytest.mark.parametrize(
    "entry",
    [
        ("mlbook_utils.plots.tiles", "tiles"),
        ("mlbook_utils.plots.ranking", "make_room"),
        ("mlbook_utils.models.co_ratings", "baseline_ratings"),
        ("mlbook_utils.models.network", "forward"),
    ],
)
def test_an_example_runs_with_only_the_import_that_its_entry_shows(entry):
    names = {"np": np, "pd": pd, entry[1]: look_up(*entry)}
    text = describe(*entry).replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, names, entry[1], None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


def test_a_line_that_is_not_an_import_is_refused():
    with pytest.raises(ValueError, match="not `softmax`"):
        list(imported("softmax"))


def test_the_site_turns_a_block_of_imports_into_entries(tmp_path):
    shutil.copy(book_root() / "_config.yml", tmp_path)
    toc = "format: jb-book\nroot: index\n"
    (tmp_path / "_toc.yml").write_text(toc, encoding="utf-8")
    page = "# Home\n\n## Errors\n\n```helpers\nfrom mlbook_utils import mae, r2\n```\n"
    (tmp_path / "index.md").write_text(page, encoding="utf-8")
    site = build(tmp_path, tmp_path / "_build")
    html = (site / "index.html").read_text(encoding="utf-8")
    assert re.findall(r'<h3><code.*?class="pre">(\w+)<', html) == ["mae", "r2"]
