"""When `run.py` installs. The slow commands themselves are replaced by a recorder."""

import runpy
import shutil
import subprocess

import pytest

from mlbook_utils.paths import book_root


class Clone:
    def __init__(self, root):
        self.root, self.steps, self.errors, self.pip_settings = root, [], {}, ""
        shutil.copy(book_root() / "run.py", root)
        (root / "requirements.txt").write_bytes(b"numpy==2.0")
        (root / "pyproject.toml").write_bytes(b"")
        self.script = runpy.run_path(str(root / "run.py"))

    def run(self, command, **options):
        step, self.command, self.options = command[2], command, options
        self.steps.append(step)
        if step == "venv":
            self.script["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
            self.script["PYTHON"].touch()
        elif step in self.errors:
            raise self.errors[step]

    def install(self, for_tests=False):
        self.steps, self.errors = [], {}
        self.script["install"](for_tests)
        return self.steps


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = Clone(tmp_path)
    monkeypatch.setattr(subprocess, "run", clone.run)
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: clone.pip_settings)
    monkeypatch.delenv("UV_DEFAULT_INDEX", raising=False)
    return clone


def test_only_the_first_run_installs(clone):
    assert clone.install() == ["venv", "pip", "uv"]
    assert clone.install() == []


def test_a_reader_gets_the_locked_versions_and_only_a_tester_gets_the_tools(clone):
    (clone.root / "requirements.txt").write_bytes(b"# A lock\n-e .\nnumpy==2.0")
    clone.install()
    *_, pins, _, extra = clone.command
    assert (clone.root / pins).read_bytes() == b"# A lock\nnumpy==2.0"
    assert extra == ".[book]"
    assert clone.install(for_tests=True) == ["pip", "uv"]
    assert clone.command[-2:] == ["-r", "requirements.txt"]
    assert clone.install(for_tests=True) == clone.install() == []


@pytest.mark.parametrize("name", ["requirements.txt", "pyproject.toml"])
def test_a_changed_recipe_is_installed_on_top(clone, name):
    clone.install()
    (clone.root / name).write_bytes(b"# changed")
    assert clone.install() == ["pip", "uv"]


@pytest.mark.parametrize("step", ["pip", "uv"])
@pytest.mark.parametrize(
    "error", [KeyboardInterrupt(), subprocess.CalledProcessError(1, "install")]
)
def test_an_unfinished_install_starts_over(clone, step, error):
    clone.errors = {step: error}
    with pytest.raises(SystemExit, match="did not finish"):
        clone.script["main"]([])
    assert clone.install() == ["venv", "pip", "uv"]


def test_an_environment_that_lost_its_python_is_made_again(clone):
    clone.install()
    clone.script["PYTHON"].unlink()
    assert clone.install() == ["venv", "pip", "uv"]


@pytest.mark.parametrize(
    ("settings", "index"),
    [
        ("", None),
        ("global.extra-index-url='file:///more'\n", None),
        ("global.index-url='file:///mirror'\nglobal.timeout='9'\n", "file:///mirror"),
        (":env:.index-url='file:///a'\nglobal.index-url='file:///b'\n", "file:///a"),
    ],
)
def test_packages_come_from_the_mirror_that_pip_is_set_to(clone, settings, index):
    clone.pip_settings = settings
    clone.install()
    assert clone.options["env"].get("UV_DEFAULT_INDEX") == index


def test_the_packages_go_into_the_book_s_environment_and_no_other(clone, monkeypatch):
    monkeypatch.setenv("UV_PYTHON", "another")
    clone.install()
    assert clone.options["env"]["UV_PYTHON"] == str(clone.script["PYTHON"])
