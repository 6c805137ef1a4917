"""Addresses that follow from the GitHub repository where the book lives."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import yaml

from mlbook_utils.paths import COPIES

GITHUB_URL = re.compile(r"https://github\.com/([\w-]+)/([\w.-]+?)(?:\.git)?/?", re.A)


@dataclass(frozen=True)
class Repository:
    """A GitHub repository whose `gh-pages` branch holds the built site."""

    owner: str
    name: str

    @property
    def archive(self) -> str:
        """The default branch as a zip file, which pip installs without git."""
        return f"https://github.com/{self.owner}/{self.name}/archive/HEAD.zip"

    @property
    def site(self) -> str:
        """Where GitHub Pages serves the book."""
        host = f"{self.owner.lower()}.github.io"
        folder = "" if self.name.lower() == host else f"{self.name}/"
        return f"https://{host}/{folder}"


def find_repository(book: Path) -> Repository | None:
    """The repository in `_config.yml`, else the one GitHub Actions is running in."""
    try:
        config = yaml.safe_load((book / "_config.yml").read_text(encoding="utf-8"))
    except yaml.YAMLError as error:
        raise ValueError(f"_config.yml is not valid YAML: {error}") from error
    setting = (config or {}).get("repository") or {}
    if not isinstance(setting, dict):
        raise ValueError(
            "In _config.yml, put the address under `repository:` on an indented "
            "line of its own: `url: https://github.com/OWNER/NAME`."
        )
    url = setting.get("url")
    if not url and (publisher := os.environ.get("GITHUB_REPOSITORY")):
        url = f"https://github.com/{publisher}"
    if not url:
        return None
    if match := GITHUB_URL.fullmatch(str(url)):
        return Repository(*match.groups())
    raise ValueError(
        f"The book's repository is given as {url!r}. In _config.yml, set "
        "repository.url to https://github.com/OWNER/NAME, or leave it empty."
    )


def launch_links(book: Path, chapter: str) -> dict[str, str]:
    """Where a chapter, such as "softmax", runs online; empty with no repository."""
    repository = find_repository(book)
    if repository is None:
        return {}
    slug = f"{repository.owner}/{repository.name}"
    page = quote(f"lab/tree/{COPIES}/{chapter}.ipynb", safe="")
    notebook = quote(f"gh-pages/notebooks/{chapter}.ipynb")
    return {
        "Binder": f"https://mybinder.org/v2/gh/{slug}/HEAD?urlpath={page}",
        "Colab": f"https://colab.research.google.com/github/{slug}/blob/{notebook}",
    }
