import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from mlbook_utils.site.server import serving


def get(address, path):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_a_page_is_served_and_never_cached(tmp_path):
    (tmp_path / "index.html").write_bytes(b"hello")
    with serving(tmp_path) as address:
        status, headers, body = get(address, "/")
    assert address.startswith("http://127.0.0.1:")
    assert (status, body, headers["Cache-Control"]) == (200, b"hello", "no-store")
    with pytest.raises(ConnectionError):
        get(address, "/")


def test_a_busy_port_gives_way_to_a_free_one(tmp_path):
    (tmp_path / "index.html").write_bytes(b"hello")
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        with serving(tmp_path, busy) as address:
            assert urlsplit(address).port != busy
            assert get(address, "/")[2] == b"hello"


def test_files_beside_the_site_are_not_served(tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "notes.txt").write_bytes(b"private")
    with serving(tmp_path / "html") as address:
        assert get(address, "/../notes.txt")[0] == 404
