"""Fetching Python for the browser. The build's own tests use the real thing."""

import shutil
from zipfile import ZipFile

import pytest

from mlbook_utils.site import runtime


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    copy = shutil.copytree(runtime.RECIPE, tmp_path / "recipe")
    monkeypatch.setattr(runtime, "RECIPE", copy)
    return copy


def test_with_no_registry_it_says_what_to_do_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(runtime.FetchError, match="Connect to the internet and build"):
        runtime.fetch(tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_wheel_with_another_checksum_is_refused(tmp_path, recipe, monkeypatch):
    (tmp_path / "wheels").mkdir()
    with ZipFile(tmp_path / "wheels" / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny-1.dist-info/METADATA", "Name: tiny\nVersion: 1\n")
    (recipe / "wheels.txt").write_bytes(b"tiny==1 --hash=sha256:" + b"0" * 64)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "wheels").as_uri())
    with pytest.raises(runtime.FetchError, match="Expected sha256 0000"):
        runtime.fetch(tmp_path / "cache")


def test_it_is_fetched_again_only_when_its_recipe_changes(
    tmp_path, recipe, monkeypatch
):
    fetched = []
    monkeypatch.setattr(runtime, "STEPS", ["one step"])
    monkeypatch.setattr(
        runtime, "run", lambda _, work: fetched.append((work / "out").mkdir())
    )
    first = runtime.fetch(tmp_path / "cache")
    assert runtime.fetch(tmp_path / "cache") == first
    (recipe / "wheels.txt").write_bytes(b"")
    assert runtime.fetch(tmp_path / "cache") != first
    assert len(fetched) == 2
