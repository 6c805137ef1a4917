"""Pack Python's own library and the wheels as bytecode, which starts much sooner.

Pyodide itself runs this, since bytecode suits only the Python that made it. Each
archive is an uncompressed zip, gzipped whole: the browser unpacks that natively while
Python is still loading.
"""

import gzip
import io
import marshal
import re
import sys
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

USEFUL = re.compile(r".*\.(py|so)")
UNUSED = re.compile(
    r"(^|/)(tests|f2py|_pyinstaller|_examples|_pyrepl|multiprocessing|xmlrpc)/"
    r"|_tests\.|conftest|^contourpy/util/"
)
NO_SOURCE_TO_CHECK = MAGIC_NUMBER + bytes(12)
NOTICE = """\
Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
Its source is at https://github.com/pyodide/pyodide. It includes CPython, under the
Python Software Foundation License (https://docs.python.org/3/license.html).
Here, Python's library and the libraries below are compiled to bytecode, without
their tests and a few modules that a page can't use.
"""


def pack(sources: Iterable[ZipFile], target: str) -> None:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for source in sources:
            for name in filter(USEFUL.fullmatch, source.namelist()):
                if UNUSED.search(name):
                    continue
                content = source.read(name)
                if name.endswith(".py"):
                    code = compile(content, name, "exec", dont_inherit=True)
                    name, content = f"{name}c", NO_SOURCE_TO_CHECK + marshal.dumps(code)
                archive.writestr(ZipInfo(name), content)
    Path(target).write_bytes(gzip.compress(packed.getvalue(), compresslevel=6, mtime=0))


if __name__ == "__main__":
    wheels = [ZipFile(path) for path in sorted(Path().glob("*.whl"))]
    pack([ZipFile(path) for path in sys.path if path.endswith(".zip")], "stdlib.bin")
    pack(wheels, "libraries.bin")
    notices = [
        f"{name}\n\n{wheel.read(name).decode()}"
        for wheel in wheels
        for name in wheel.namelist()
        if re.search(r"dist-info/.*(LICENSE|COPYING)[^/]*$", name)
    ]
    text = "\n\n".join([NOTICE, *notices])
    Path("python-licenses.txt").write_text(text, encoding="utf-8")
