"""The page that a folder of copies opens on: every page, in reading order."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml
from yaml import YAMLError

CONTENTS = "contents.md"
TITLE = re.compile(r"^# (.*)", re.M)
WELCOME = """\
These are your own copies: change anything you like. Click a chapter, and choose \
**Run > Run All Cells**, now and each time that you come back to it."""
NEW_EDITION = "To get it, rename your copy and run the same command again."


def contents_text(book: Path, outdated: Collection[str]) -> str:
    """The contents as MyST. `outdated` names the changed copies with a new edition."""
    try:
        toc = parse_toc_yaml(book / "_toc.yml")
    except (MalformedError, YAMLError) as error:
        raise ValueError(f"_toc.yml can't be read: {error}") from error

    def entry(name: str) -> str:
        page = book / f"{name.removesuffix('.md')}.md"
        title = TITLE.search(page.read_text(encoding="utf-8"))
        return f"- [{title[1] if title else page.stem}]({page.name})"

    def under(name: str) -> Iterator[str]:
        for part in toc[name].subtrees:
            if part.caption:
                yield f"\n## {part.caption}\n"
            for child in part.files():
                yield entry(child)
                yield from under(child)

    lines = [f"# Contents\n\n{WELCOME}\n"]
    if outdated:
        lines.append(f"**Each of these has a new edition.** {NEW_EDITION}\n")
        lines += [f"- `{name}`" for name in outdated] + ["\n---\n"]
    return "\n".join([*lines, entry(toc.root.docname), *under(toc.root.docname)])
