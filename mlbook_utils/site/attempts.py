"""An exercise's starter becomes a form: an editor, or a box for each number."""

import json
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from mlbook_utils.exercises import ByHand
from mlbook_utils.exercises.attempt import names_from
from mlbook_utils.notebooks.source import Exercise, exercises_of, is_notebook
from mlbook_utils.site.blocks import raw, replace
from mlbook_utils.site.catalog import register

NOTEBOOK_ONLY = (
    '<p class="check-note">This one takes a library that a web page doesn\'t have. '
    'Do it in <a href="{notebook}" download>the notebook</a>, which checks it.</p>'
)


def place_attempts(app: Sphinx, doctree: nodes.document, page: str) -> None:
    source = Path(app.env.doc2path(page))
    if not is_notebook(source):
        return
    cells = {
        node.astext().strip(): node.parent
        for node in doctree.findall(nodes.container)
        if node.get("nb_element") == "cell_code_source"
    }
    notebook = f"{'../' * page.count('/')}notebooks/{source.stem}.ipynb"
    for exercise in exercises_of(source):
        cell = cells[exercise.starter_cell.strip()]
        text = exercise.starter.rstrip()
        starter = nodes.literal_block(text, text, language="python")
        if exercise.by_hand:
            check = names_from(exercise.check_cell)[exercise.check]
            values = [(name, number.value) for name, number in check.numbers.items()]
            marks = register(app, cell, page, exercise.name, str(values))
            replace(cell, [raw(number_form(exercise, check, marks))])
        elif exercise.needs_notebook:
            replace(cell, [starter, raw(NOTEBOOK_ONLY.format(notebook=notebook))])
        else:
            lines = exercise.check_cell.splitlines()
            code = "\n".join(line for line in lines if not line.startswith("#"))
            marks = register(app, cell, page, exercise.name, code)
            opening = code_form(exercise, marks, notebook)
            replace(cell, [raw(opening), starter, raw("</form>")])


def code_form(exercise: Exercise, marks: str, notebook: str) -> str:
    """The opening of a form around the starter. `attempt.js` adds the editor."""
    facts = {
        "title": exercise.title,
        "checkCell": exercise.check_cell,
        "function": exercise.function,
        "starter": exercise.starter,
        "notebook": notebook,
    }
    return (
        f'<form class="attempt" data-check="{exercise.check}" {marks} '
        f'data-exercise="{escape(json.dumps(facts))}">'
    )


def number_form(exercise: Exercise, check: ByHand, marks: str) -> str:
    """A box for each number. It carries the table by which the notebook judges."""
    boxes = "".join(
        f'<div class="number"><label><span>{escape(number.question())}</span>'
        f'<input name="{name}" type="text" maxlength="40" spellcheck="false" '
        f'data-bands="{escape(json.dumps(number.bands()))}"></label>'
        '<div class="verdict" role="status"></div></div>'
        for name, number in check.numbers.items()
    )
    return (
        f'<form class="by-hand" data-check="{exercise.check}" {marks} '
        f'autocomplete="off">{boxes}<button type="submit">Check</button></form>'
    )


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", place_attempts)
    app.add_css_file("attempt.css", priority=910)
    for script in ("runtime.js", "python.js", "attempt.js", "by-hand.js"):
        app.add_js_file(script, loading_method="defer")
