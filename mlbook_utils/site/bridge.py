"""The Python end of a page's worker, `worker.js`. It runs only in a browser."""

import json
import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from zipimport import zipimporter

LIBRARIES = "/lib/libraries.zip"


class CompiledModules:
    """Python can't import a compiled module from a zip, so unpack each on demand."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        member = name.replace(".", "/") + EXTENSION_SUFFIXES[0]
        try:
            content = zipimporter(LIBRARIES).get_data(member)
        except OSError:
            return None
        file = Path("/lib", name + EXTENSION_SUFFIXES[0])
        file.write_bytes(content)
        return spec_from_file_location(name, file)


def start() -> None:
    sys.path.append(LIBRARIES)
    sys.meta_path.append(CompiledModules())
    import_module("mlbook_utils.exercises.attempt")  # and so NumPy


def call(address: str, arguments: str) -> str:
    """Call a function of the package, such as "exercises.attempt:attempt", in JSON."""
    module, _, name = address.partition(":")
    function = getattr(import_module(f"mlbook_utils.{module}"), name)
    numpy = vars(sys.modules["numpy"])
    before = dict(numpy)
    try:
        return json.dumps(function(*json.loads(arguments)))
    finally:
        numpy.update(before)  # or `np.mean = 3` would spoil every later try
