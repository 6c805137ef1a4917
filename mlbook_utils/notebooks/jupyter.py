"""Start JupyterLab, set up for a reader's copies or for the book's source."""

from pathlib import Path

from jupyterlab.labapp import LabApp

from mlbook_utils.notebooks.contents import CONTENTS

SETTINGS = Path(__file__).with_name("settings")


def run_jupyterlab(folder: Path, port: int, *, open_browser: bool) -> None:
    """Run JupyterLab on a folder until it is stopped. It steps past a busy port."""
    if not folder.is_dir():
        raise FileNotFoundError(f"There is no folder {folder} to open.")
    # Among copies, a Markdown file is a page to read. Elsewhere it is a chapter to run.
    # Pages get JupyterLab's own viewer, since MyST's doesn't scroll to a link's anchor.
    has_contents = (folder / CONTENTS).is_file()
    settings = SETTINGS if has_contents else SETTINGS / "source"
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.port={port}",
            "--ServerApp.allow_root=True",  # Containers often have no other user.
            f"--LabApp.app_settings_dir={settings}",
            *([f"--LabApp.default_url=/lab/tree/{CONTENTS}"] if has_contents else []),
            *([] if open_browser else ["--no-browser"]),
        ]
    )
