"""What a link to a page shows elsewhere: its title, a description and a picture."""

import io
import re
import textwrap
import unicodedata
from html import escape, unescape
from pathlib import Path
from typing import Any

from docutils import nodes
from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from resvg_py import svg_to_bytes
from sphinx.application import Sphinx

from mlbook_utils.notebooks.links import find_repository
from mlbook_utils.plots.theme import BLUE, FAINT, INK, PALETTE, PAPER
from mlbook_utils.site.formulas import symbols
from mlbook_utils.site.pages import HERE
from mlbook_utils.site.pictures import thumbnail

WIDTH, HEIGHT = 1200, 630  # the size that link previews ask for
LONGEST = 200  # characters in a description
PLOT_FONTS = [f"{get_data_path()}/fonts/ttf/DejaVuSans{w}.ttf" for w in ("", "-Bold")]


def description(doctree: nodes.document) -> str:
    """As many of the first paragraph's sentences as fit."""
    paragraphs = doctree.findall(nodes.paragraph)
    first = next((p for p in paragraphs if isinstance(p.parent, nodes.section)), None)
    opening = (first or nodes.paragraph()).deepcopy()
    for formula in list(opening.findall(nodes.math)):
        plain = unicodedata.normalize("NFKC", unescape(symbols(formula)))
        formula[:] = [nodes.Text(plain)]
    text = " ".join(opening.astext().split())
    sentences = re.match(rf".{{60,{LONGEST - 2}}}[.?!][\"”]?(?= |$)", text)
    return (
        sentences[0] if sentences else textwrap.shorten(text, LONGEST, placeholder="…")
    )


def rasterized(svg: str, width: int, height: int) -> Image.Image:
    """An SVG in the light theme, as large as fits. resvg has no CSS variables."""
    values = {name: light for name, (light, _) in PALETTE.items()}
    values["font"] = "DejaVu Sans"
    png = svg_to_bytes(
        re.sub(r"var\(--ml-(\w+)\)", lambda name: values.get(name[1], INK), svg),
        background=PAPER,
        width=width,
        height=height,
        skip_system_fonts=True,
        font_files=PLOT_FONTS,
    )
    return Image.open(io.BytesIO(png)).convert("RGB")


def font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(f"{HERE}/static/fonts/sans.woff", size)
    face.set_variation_by_axes([weight])
    return face


def preview(title: str, book: str, svg: str) -> bytes:
    """A JPEG with the titles on the left, and the picture on the right."""
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    picture = rasterized(svg, 560, 530)
    image.paste(picture, (880 - picture.width // 2, (HEIGHT - picture.height) // 2))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 560, HEIGHT), INK)
    lines = "\n".join(textwrap.wrap(title, 15, max_lines=6, placeholder="…"))
    pen.text((50, 290), lines, PAPER, font(54, 700), anchor="lm", spacing=14)
    if book != title:
        pen.text((50, 560), book, FAINT, font(28, 500), anchor="ls")
    pen.rectangle((0, HEIGHT - 12, 560, HEIGHT), BLUE)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85, subsampling=0)
    return file.getvalue()


def note_page(app: Sphinx, doctree: nodes.document) -> None:
    """Draw while a page is read, so that a rebuild draws only what was edited."""
    facts, book = app.env.metadata[app.env.docname], app.config.html_title
    heading, picture = doctree.next_node(nodes.title), facts["cover"]
    title = heading.astext() if heading else book
    facts |= {
        "description": description(doctree) or book,
        "preview": preview(title, book, thumbnail(picture)),
    }


def add_tags(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], doctree: object
) -> None:
    """A page without a source, such as the search page, borrows from the home page."""
    source = page if doctree else app.config.root_doc
    facts, image = app.env.metadata[source], f"_previews/{source}.jpg"
    file = Path(app.outdir, image)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(facts["preview"])
    title = unescape(re.sub("<[^>]*>", "", context.get("title", "")))
    tags = meta_tags(app, image, title, facts["description"], "../" * page.count("/"))
    context["metatags"] = context.get("metatags", "") + tags


def meta_tags(app: Any, image: str, title: str, description: str, up: str) -> str:
    """`image` is an address within the site, and `up` leads to the top of that."""
    home = app.env.home_address
    tags = {
        'name="description"': description,
        'name="twitter:card"': "summary_large_image",
        'property="og:type"': "website",
        'property="og:site_name"': app.config.html_title,
        'property="og:title"': title or app.config.html_title,
        'property="og:description"': description,
        'property="og:image"': (f"{home.rstrip('/')}/" if home else up) + image,
    }
    return "".join(f'<meta {key} content="{escape(v)}">\n' for key, v in tags.items())


def find_home(app: Any) -> None:
    """Most sites that show previews need an image's whole address."""
    repository = find_repository(Path(app.srcdir))
    app.env.home_address = app.config.html_baseurl or (repository and repository.site)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", find_home)
    app.connect("doctree-read", note_page, priority=600)  # once it has its cover
    app.connect("html-page-context", add_tags)
