"""The `helpers` directive: imported names, described by their docstrings.

A page writes it as a fenced block of imports whose language is `helpers`. A viewer
that lacks the directive, such as JupyterLab, then shows the imports, and no error.
"""

import ast
import importlib
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
# Directions to doctest, and its stand-in for the data of a displayed picture.
FOR_DOCTEST = re.compile(r"(?:\n\.\.\.)? +# doctest:.*|\n\{\.\.\.\}$", re.MULTILINE)
CLASSIFIER_SCORE = "The accuracy of the predictions for `X`: the share that match `y`."


class Helpers(SphinxDirective):
    """Holds `from MODULE import NAMES` lines, and gives an entry for each name."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        names = imported("\n".join(self.content))
        text = "\n\n".join(describe(module, name) for module, name in names)
        return self.parse_text_to_nodes(text, allow_section_headings=True)


def imported(source: str) -> Iterator[tuple[str, str]]:
    """The module and the name of everything that these lines import."""
    for line in ast.parse(source).body:
        if not (isinstance(line, ast.ImportFrom) and line.module):
            raise ValueError(f"Write `from ... import ...`, not `{ast.unparse(line)}`.")
        yield from ((line.module, alias.name) for alias in line.names)


def describe(module: str, name: str) -> str:
    """Markdown for one function or class: how to import it, call it and use it."""
    member = getattr(importlib.import_module(module), name)
    usage = f"from {module} import {name}\n\n{call(name, member)}"
    parts = [f"### `{name}`", f"```python\n{usage}\n```", explanation(member)]
    for label, method, text in methods(member):
        item = f"`.{call(label, method)}`: {text}"
        parts.append("- " + textwrap.indent(item, "  ").lstrip())
    return "\n\n".join(parts)


def call(name: str, function: Callable[..., Any]) -> str:
    """A call with every parameter and its default, and without their types."""
    bare = inspect.Signature(
        [
            parameter.replace(annotation=parameter.empty)
            for parameter in inspect.signature(function).parameters.values()
            if parameter.name != "self"
        ]
    )
    # A line may break only between parameters, and not inside a default's text.
    glued = re.sub(r"(?<!,) ", "\0", f"{name}{bare}")
    lines = textwrap.fill(glued, subsequent_indent="    ", break_on_hyphens=False)
    return lines.replace("\0", " ")


def explanation(member: object) -> str:
    """A docstring, with its examples as blocks of code."""
    text = FOR_DOCTEST.sub("", inspect.getdoc(member) or "")
    return EXAMPLE.sub(r"```pycon\n\g<0>\n```", text)


def methods(member: object) -> Iterator[tuple[str, Callable[..., Any], str]]:
    """A class's own public methods and its `score`, each with what it does."""
    for name, method in inspect.getmembers(member, inspect.isfunction):
        is_ours = method.__module__.startswith("mlbook_utils.")
        if is_ours and method.__doc__ and not name.startswith("_"):
            yield name, method, explanation(method)
        elif method.__qualname__ == "ClassifierMixin.score":  # Its text isn't Markdown.
            yield name, method, CLASSIFIER_SCORE


def read_fence_as_directive(app: Sphinx, config: Config) -> None:
    config.myst_fence_as_directive = {*config.myst_fence_as_directive, "helpers"}


def setup(app: Sphinx) -> None:
    app.add_directive("helpers", Helpers)
    app.connect("config-inited", read_fence_as_directive)
