"""Labs and playgrounds on the site. A lab's frames go in a file beside the page."""

import json
import shutil
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from mlbook_utils.labs import reel
from mlbook_utils.labs.frames import stylesheet
from mlbook_utils.paths import PACKAGE
from mlbook_utils.site.blocks import cell_of, folded, raw, replace
from mlbook_utils.site.film import as_trees
from mlbook_utils.site.freshness import write_hashed
from mlbook_utils.site.lab_pages import across, address_of, write_page

SCRIPTS = ("patch", "controls", "player", "entries", "playground", "playgrounds")


def place_labs(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Swap each packed lab for its player, and fold its code away beneath it."""
    up = "../" * page.count("/")
    for stale in (f"_frames/{page}", f"labs/{Path(page).name}"):
        shutil.rmtree(Path(app.outdir, stale), ignore_errors=True)
    for number, output in enumerate(list(doctree.findall(nodes.raw))):
        if (lab := reel.unpack(output.astext())) is None:
            continue
        cell = cell_of(output)
        if "film" not in lab:
            html, kind = playground(lab, cell[0].astext(), f"lab{number}"), "playground"
            write_page(app, page, cell, lab, html)
        elif lab["controls"]:
            film = write_film(Path(app.outdir), page, lab["film"])
            html, kind = player(lab, up + film, f"lab{number}"), "lab"
            write_page(app, page, cell, lab, player(lab, f"../../{film}", "lab"))
        else:
            html, kind = f'<figure class="plot">{lab["picture"]}</figure>', "figure"
        if kind != "figure":
            alone = up + address_of(page, lab["name"])
            html += f'<a class="lab-alone" href="{alone}">Open it alone</a>'
        replace(output, [raw(html)])
        if cell[0].get("nb_element") == "cell_code_source":
            cell["classes"] += ["picture-cell", f"across-{across(lab['picture'])}"]
            cell += folded(f"The code behind this {kind}", [cell.pop(0)], "lab-code")


def write_film(site: Path, page: str, film: dict[str, Any]) -> str:
    """Write a lab's frames, and give their address within the site."""
    # A script rather than JSON, so that pages opened straight from disk work too.
    trees = json.dumps(as_trees(film), separators=(",", ":"))
    script = f"document.currentScript.film={trees}"
    return write_hashed(site, f"_frames/{page}/", ".js", script.encode())


def player(lab: dict[str, Any], film: str, prefix: str) -> str:
    captions = lab["film"]["captions"]
    # The longest captions lie unseen under the real one, so its box never resizes.
    longest = sorted(captions, key=lambda caption: (len(caption), caption))[-4:]
    spacers = "".join(f'<span data-text="{escape(text)}"></span>' for text in longest)
    return (
        f'<figure class="lab" data-lab="{lab["name"]}" data-film="{film}">'
        f"{lab['picture']}{deck(lab, prefix, spacers)}</figure>"
    )


def playground(made: dict[str, Any], cell: str, prefix: str) -> str:
    """It carries the text of its `cell`, which the browser's Python runs."""
    return (
        f'<figure class="playground" data-playground="{made["name"]}" '
        f'data-cell="{escape(cell)}">{made["picture"]}{deck(made, prefix)}</figure>'
    )


def deck(made: dict[str, Any], prefix: str, spacers: str = "") -> str:
    """The caption and the controls."""
    controls = "".join(
        control_html(control, f"{prefix}-{control['name']}")
        for control in made["controls"]
    )
    return (
        '<figcaption class="lab-deck"><div class="lab-caption">'
        f'{spacers}<span role="status">{escape(made["caption"])}</span></div>'
        f'<form class="lab-controls" autocomplete="off">{controls}'
        '<button type="reset">Reset</button></form></figcaption>'
    )


def control_html(control: dict[str, Any], key: str) -> str:
    texts, start = control["texts"], control["start"]
    label = f'<label for="{key}">{escape(control["label"])}</label>'
    shared = f'id="{key}" name="{control["name"]}"'
    if control["own"]:
        shared += f' data-own="{control["own"]}"'
    if control["kind"] == "toggle":
        inside = f'<input type="checkbox" {shared}{" checked" * start}>{label}'
    elif control["kind"] == "choice":
        options = "".join(
            f'<option value="{at}"{" selected" * (at == start)}>{escape(text)}</option>'
            for at, text in enumerate(texts)
        )
        inside = f"{label}<select {shared}>{options}</select>"
    else:
        shown = escape(texts[start])
        inside = (
            f'{label}<span class="lab-track"><input type="range" {shared} min="0" '
            f'max="{len(texts) - 1}" value="{start}" aria-valuetext="{shown}" '
            f'data-texts="{escape(json.dumps(texts))}"></span>'
            f'<span class="lab-value" aria-hidden="true" '
            f'style="min-width:{max(map(len, texts))}ch"><span>{shown}</span></span>'
        )
    if pause := control["play"]:
        inside += (
            f'<button type="button" class="lab-play" data-pause="{pause}">Play</button>'
        )
    return f'<div class="lab-control lab-{control["kind"]}">{inside}</div>'


def write_shared_files(app: Sphinx) -> None:
    """The styles and the scripts that notebooks use too."""
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    (static / "lab.css").write_text(stylesheet(), encoding="utf-8")
    for script in ("entries.js", "playground.js"):
        shutil.copy(PACKAGE / "labs" / script, static)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_shared_files)
    app.connect("doctree-resolved", place_labs)
    app.add_css_file("lab.css")
    app.add_css_file("player.css")
    for script in SCRIPTS:
        app.add_js_file(f"{script}.js", priority=510, loading_method="defer")
