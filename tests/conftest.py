import shutil
from pathlib import Path

import pytest


@pytest.fixture
def sample_book(tmp_path, monkeypatch):
    """A copy of a book of two chapters and a glossary, with no repository known."""
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    return shutil.copytree(Path(__file__).with_name("sample_book"), tmp_path / "book")


@pytest.fixture(scope="session")
def version_1_export(tmp_path_factory):
    """A folder as `mlbook notebooks` wrote it at commit 139d808. Don't change it."""
    folder = tmp_path_factory.mktemp("version-1")
    archive = Path(__file__).with_name("stored") / "notebooks-version-1.tar.xz"
    shutil.unpack_archive(archive, folder, filter="data")
    return folder
