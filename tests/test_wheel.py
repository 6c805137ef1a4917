import zipfile

from hatchling.builders.wheel import WheelBuilder

from mlbook_utils.paths import book_root


def contents(folder, version):
    builder = WheelBuilder(str(book_root()))
    (wheel,) = builder.build(directory=str(folder), versions=[version])
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


def test_the_wheel_carries_the_whole_book(tmp_path):
    root = book_root()
    files = [*root.glob("chapters/*.md"), *root.glob("data/*.*")]
    names = [path.relative_to(root).as_posix() for path in files]
    names += ["_config.yml", "_toc.yml", "index.md"]
    needed = {f"mlbook_utils/book/{name}" for name in names}
    needed.add("mlbook_utils/notebooks/settings/overrides.json")
    assert needed <= contents(tmp_path, "standard")


def test_an_editable_install_copies_nothing_that_could_go_stale(tmp_path):
    names = contents(tmp_path, "editable")
    assert [name for name in names if name.startswith("mlbook_utils/")] == []
