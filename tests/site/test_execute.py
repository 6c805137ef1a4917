import asyncio
import sqlite3

import nbformat
import pytest
from nbclient import NotebookClient
from sqlalchemy import Engine, event

from mlbook_utils.site import execute

NOTEBOOK = """\
---
kernelspec: {name: python3, display_name: Python 3}
---
```{code-cell}
1 + 1
```
"""


@pytest.fixture
def connections():
    """Every database connection that is opened during the test."""
    opened = []

    def note(connection, _record):
        opened.append(connection)

    event.listen(Engine, "connect", note)
    yield opened
    event.remove(Engine, "connect", note)


@pytest.fixture
def pages(tmp_path):
    (tmp_path / "sum.md").write_text(NOTEBOOK, encoding="utf-8")
    (tmp_path / "plain.md").write_text("# Words alone", encoding="utf-8")
    return sorted(tmp_path.glob("*.md"))


def assert_closed(connections):
    assert connections
    for connection in connections:
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            connection.execute("select 1")


def test_only_notebooks_run_and_only_once(pages, tmp_path, monkeypatch, connections):
    ran = []
    monkeypatch.setattr(execute, "run", lambda notebook: ran.append(notebook) or 0)
    for _ in range(2):
        assert execute.fill_cache(pages, tmp_path / "cache" / "now") == []
    assert [notebook.cells[0].source for notebook in ran] == ["1 + 1"]
    assert_closed(connections)


def test_a_crash_closes_the_cache_too(pages, tmp_path, monkeypatch, connections):
    monkeypatch.setattr(execute, "run", lambda notebook: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        execute.fill_cache(pages, tmp_path / "cache" / "now")
    assert_closed(connections)


def test_a_kernel_gets_a_selector_loop_whatever_the_default(monkeypatch):
    loops = []

    async def note_loop(client, **_):
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr(NotebookClient, "async_execute", note_loop)
    monkeypatch.setattr(
        asyncio.events, "new_event_loop", lambda: pytest.fail("Proactor, on Windows")
    )
    execute.run(nbformat.v4.new_notebook())
    assert isinstance(loops[0], asyncio.SelectorEventLoop)
