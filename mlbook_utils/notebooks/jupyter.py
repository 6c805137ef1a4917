"""Start JupyterLab, set up so that a chapter opens as a notebook."""

from pathlib import Path

from jupyterlab.labapp import LabApp

SETTINGS = Path(__file__).with_name("settings")


def run_jupyterlab(folder: Path, port: int, *, open_browser: bool) -> None:
    """Run JupyterLab on a folder until it is stopped. It steps past a busy port."""
    if not folder.is_dir():
        raise FileNotFoundError(f"There is no folder {folder} to open.")
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.port={port}",
            "--ServerApp.allow_root=True",  # Containers often have no other user.
            f"--LabApp.app_settings_dir={SETTINGS}",
            *([] if open_browser else ["--no-browser"]),
        ]
    )
