import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook_utils.notebooks.checksums import (
    BLANK_CHECKSUM,
    with_checksum,
    write_unless_changed,
)

OLD, NEW = f"old θ\n{BLANK_CHECKSUM}\n", f"new\n{BLANK_CHECKSUM}\n"


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_an_untouched_file_is_renewed(tmp_path, newline):
    path = tmp_path / "page"
    assert write_unless_changed(path, OLD)
    path.write_bytes(path.read_bytes().replace(b"\n", newline))
    assert write_unless_changed(path, NEW)
    assert path.read_bytes().startswith(b"new\n")
    assert list(tmp_path.iterdir()) == [path]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(0, 90), st.binary(min_size=1).filter(lambda b: b != b"\r"))
def test_any_insertion_is_kept(tmp_path_factory, position, insertion):
    path = tmp_path_factory.mktemp("checksums") / "page"
    original = with_checksum(OLD.encode())
    changed = original[:position] + insertion + original[position:]
    path.write_bytes(changed)
    assert not write_unless_changed(path, NEW)
    assert path.read_bytes() == changed


@pytest.mark.parametrize("content", [b"", b"{}", b"\xff\xfe not text"])
def test_someone_elses_file_is_kept(tmp_path, content):
    path = tmp_path / "page"
    path.write_bytes(content)
    assert not write_unless_changed(path, NEW)
    assert path.read_bytes() == content


def test_a_folder_in_the_way_is_kept(tmp_path):
    assert not write_unless_changed(tmp_path, NEW)


@pytest.mark.skipif(os.name == "nt", reason="Making a link takes special rights.")
def test_a_link_is_kept(tmp_path):
    link = tmp_path / "page"
    link.symlink_to(tmp_path / "unplugged")
    assert not write_unless_changed(link, NEW)
    assert link.is_symlink()


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b"null", b"\xff", b'{"cells": [1], "metadata": {}}', b'{"cel'],
)
def test_a_broken_notebook_is_kept(tmp_path, content):
    path = tmp_path / "page.ipynb"
    path.write_bytes(content)
    assert not write_unless_changed(path, NEW)
    assert path.read_bytes() == content
