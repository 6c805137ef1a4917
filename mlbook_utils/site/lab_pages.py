"""A page for each lab and playground alone, to fill a projector or an iframe."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.utils import new_document

from mlbook_utils.plots.theme import WIDTH
from mlbook_utils.site.pictures import thumbnail
from mlbook_utils.site.previews import meta_tags, preview

PLAYGROUND_SCRIPTS = ["runtime", "python", "entries", "playground", "playgrounds"]


def address_of(page: str, name: str) -> str:
    return f"labs/{Path(page).name}/{name}.html"


def across(picture: str) -> int:
    """How many panels stand in a lab's row. Those at half size count as one."""
    whole, _, halves = picture.partition('class="halves"')
    return whole.count('class="lab-panel"') + bool(halves)


def question_above(cell: nodes.Element) -> nodes.Element | None:
    """The `predict` box that is nearest above a lab's cell, within its section."""
    for node in reversed(cell.parent[: cell.parent.index(cell)]):
        if "predict" in node.get("classes", []):
            return node
    return None


def title_of(cell: nodes.Element) -> str:
    """The title of a lab's question, or else of its section."""
    return (question_above(cell) or cell.parent)[0].astext()


def without_links(app: Any, question: nodes.Element) -> str:
    """A question as HTML. Its links would lead astray from another folder."""
    body = nodes.container("", *(node.deepcopy() for node in question[1:]))
    for link in list(body.findall(nodes.reference)):
        link.parent.replace(link, link.children)
    document = new_document("", app.builder.docsettings)
    document += body
    writer = app.builder.create_translator(document, app.builder)
    body.walkabout(writer)
    return "".join(writer.body)


def write_page(
    app: Any, page: str, cell: nodes.Element, lab: dict[str, Any], figure: str
) -> None:
    question = question_above(cell)
    shapes = re.findall(rf'"aspect-ratio:{WIDTH}/(\d+)', lab["picture"])
    title, address = title_of(cell), address_of(page, lab["name"])
    picture, image = thumbnail(lab["picture"]), address.removesuffix("html") + "jpg"
    facts = {
        "title": title,
        "tags": meta_tags(app, image, title, lab["alt"], "../../"),
        "question": without_links(app, question) if question else "",
        "figure": figure,
        "chapter": app.env.titles[page].astext(),
        "passage": f"{page}.html#{cell.parent['ids'][0]}",
        "across": across(lab["picture"]),
        "tallest": max(map(int, shapes), default=WIDTH) / WIDTH,
        "scripts": ["player"] if "film" in lab else PLAYGROUND_SCRIPTS,
    }
    file = Path(app.outdir, address)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(app.builder.templates.render("lab.html", facts), encoding="utf-8")
    file.with_suffix(".svg").write_text(picture, encoding="utf-8")
    Path(app.outdir, image).write_bytes(preview(title, app.config.html_title, picture))
