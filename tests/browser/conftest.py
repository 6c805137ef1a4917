import os

import pytest

from mlbook_utils.paths import book_root, build_folder
from mlbook_utils.site.server import serving
from tools.chromium import NoBrowserError, chromium
from tools.firefox import firefox
from tools.jupyterlab import running_jupyterlab


def launched(start):
    """Without its browser a test is skipped, but never in CI."""
    try:
        with start() as found:
            yield found
    except NoBrowserError as error:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(str(error))


@pytest.fixture(scope="session")
def browser():
    """A headless Chromium."""
    yield from launched(chromium)


@pytest.fixture(scope="module")
def firefox_tab():
    yield from launched(firefox)


@pytest.fixture(scope="session")
def site(browser):
    """The address of the real book, freshly built. It ends with a slash."""
    from mlbook_utils.site.build import build

    with serving(build(book_root(), build_folder())) as address:
        yield address


@pytest.fixture(scope="module")
def jupyterlab(browser):
    """A real `mlbook lab` on a temporary copy of the chapters."""
    with running_jupyterlab() as lab:
        yield lab
