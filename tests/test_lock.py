"""What `requirements.txt` must hold, as far as can be told without a network."""

import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from mlbook_utils.paths import book_root

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]


def read(name):
    return (book_root() / name).read_text(encoding="utf-8")


def for_python(lines, python):
    here = {"python_version": python, "python_full_version": f"{python}.0"}
    return [
        r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(here)
    ]


@pytest.mark.parametrize("python", PYTHONS)
def test_the_lock_has_one_version_of_all_that_the_project_asks_for(python):
    settings = tomllib.loads(read("pyproject.toml"))
    groups = [
        settings["project"]["dependencies"],
        *settings["project"]["optional-dependencies"].values(),
        *settings["dependency-groups"].values(),
    ]
    wanted = [line for group in groups for line in group if isinstance(line, str)]
    lines = read("requirements.txt").splitlines()
    pins = for_python([line for line in lines if line[0].isalnum()], python)
    for need in for_python(wanted, python):
        (pin,) = [pin for pin in pins if pin.name == canonicalize_name(need.name)]
        assert str(pin.specifier).removeprefix("==") in need.specifier, need


def test_the_lock_names_no_host():
    assert "://" not in read("requirements.txt")


def test_the_workflow_tests_the_oldest_and_the_newest_python():
    job = yaml.safe_load(read(".github/workflows/book.yml"))["jobs"]["test"]
    tested = {run["python"] for run in job["strategy"]["matrix"]["include"]}
    assert {PYTHONS[0], PYTHONS[-1]} <= tested
