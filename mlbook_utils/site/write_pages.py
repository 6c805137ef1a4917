"""Run Sphinx as Jupyter Book does: `python -m mlbook_utils.site.write_pages BOOK OUT`.

The build gives it a process of its own, since Sphinx and its extensions keep global
state. It does its imports, and then waits to be told, in JSON, whether to write every
page or only those that have changed.
"""

import gc
import json
import sys

from jupyter_book.sphinx import build_sphinx
from sphinx.util.console import nocolor

from mlbook_utils.site import parts

if __name__ == "__main__":
    book, html = sys.argv[1:]
    parts()
    gc.freeze()  # The imports are here to stay.
    starts_over = json.load(sys.stdin)
    nocolor()
    failure = build_sphinx(
        book,
        html,
        noconfig=True,
        path_config=f"{book}/_config.yml",
        confoverrides={
            "external_toc_path": f"{book}/_toc.yml",
            "latex_individualpages": False,
        },
        force_all=starts_over,
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    gc.freeze()  # or leaving takes a second, to collect every page's tree
    sys.exit(bool(failure))
