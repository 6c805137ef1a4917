import csv
import gzip
import io
import re
import zipfile
from datetime import datetime, time, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from mlbook_utils import datasets
from mlbook_utils.datasets import cells, data_path, read_table

NAN = np.nan
CLEAN = "name,height,count\nZoë,1.72,1200\nJosé,,35\nNone,1.6,7\n"
EXPECTED = pd.DataFrame(
    {
        "name": ["Zoë", "José", "None"],
        "height": [1.72, NAN, 1.6],
        "count": [1200, 35, 7],
    }
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [["name", "height", "count"], ["Zoë", 1.72, 1200], ["José", None, 35]]
ROWS += [["None", 1.6, 7]]


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", name="mine.csv", **options):
        path = tmp_path / name
        path.write_bytes(
            content.encode(encoding) if isinstance(content, str) else content
        )
        return read_table(path, **options)

    return read


@pytest.fixture
def read_column(read):
    def read_column(values, **options):
        rows = "".join(f"r\t{value}\n" for value in values)
        return read("label\tx\n" + rows, **options)["x"]

    return read_column


@pytest.fixture
def workbook(tmp_path):
    def workbook(merge=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
            for block in merge:
                sheet.merge_cells(block)
        book.save(tmp_path / "mine.XLSX")
        return tmp_path / "mine.XLSX"

    return workbook


SAME_TABLE = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1200", "1.200"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "sep line": "sep=;\r\n" + EUROPEAN,
    "spaces": CLEAN.replace(",", " , "),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators in the data": CLEAN.replace("\n", ",\n").replace(
        "t,\n", "t\n"
    ),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "title": "Our class of 2024\n" + CLEAN,
    "padded title": "Our class,,\n,,\n" + CLEAN,
    "title with a comma": "Our class, 2024\n" + CLEAN,
    "title as wide as the table": "Our class, north wing, 2024\n\n" + CLEAN,
    "wide title directly above": "Our class, north wing, 2024\n" + CLEAN,
    "wider title directly above": "Our class, north, May, 2024\n" + CLEAN,
    "padded title directly above": "Our class,,\n" + CLEAN,
    "spaces after quotes": CLEAN.replace("Zoë,", '"Zoë" ,'),
    "title with commas over semicolons": "Class, north, 2024\n" + EUROPEAN,
    "export details": "Exported,2024-01-01\nRows,3\nBy,lab\n" + CLEAN,
    "group names": "Who,Measures,\n" + CLEAN,
    "rule": CLEAN.replace("count\n", "count\n---,---,---\n"),
    "footer": CLEAN + "\nMeasured in May\nBy the nurse\n",
    "source line": CLEAN + "Source: school records,,\n",
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_however_it_was_saved(read, content):
    assert_frame_equal(read(content), EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["São", "ÉÈ", "°C", "½ €", "“hi” – ß"])
def test_encodings_of_short_files(read, encoding, word):
    assert read(f"{word};x\n{word};1\n", encoding).to_dict("list") == {
        word: [word],
        "x": [1],
    }


def test_utf8_is_not_mistaken_for_windows_text(read):
    assert read("name;x\nSão;0.67\n✅;0.51\n")["name"].tolist() == ["São", "✅"]


@pytest.mark.parametrize(
    ("name", "load"),
    [
        ("penguins.csv", datasets.load_penguins),
        ("titanic.csv", datasets.load_titanic),
        ("mpg.csv", datasets.load_mpg),
        ("ames.csv.gz", datasets.load_ames),
        ("china_gdp.csv", datasets.load_china_gdp),
        ("anscombe.csv", datasets.load_anscombe),
        ("seattle_weather.csv", datasets.load_seattle_weather),
        ("chicago_ridership.csv", datasets.load_chicago_ridership),
    ],
)
def test_bundled_tables_read_as_pandas_reads_them(name, load):
    assert_frame_equal(
        read_table(data_path(name)), load().replace(" +$", "", regex=True)
    )


@pytest.mark.parametrize("rows", [3, 5, 10, 20, 50])
@pytest.mark.parametrize("load", [datasets.load_titanic, datasets.load_mpg])
def test_the_first_rows_of_a_bundled_table(read, load, rows):
    head = load().head(rows).replace(" +$", "", regex=True)
    assert_frame_equal(read(head.to_csv(index=False)), head)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["1,234.5", "1,000", "7"], [1234.5, 1000, 7]),
        (["1.234,5", "1.000", "7"], [1234.5, 1000, 7]),
        (["1,234,567", "1,000"], [1234567, 1000]),
        (["1\u00a0234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["12.3%", "7 %", "0"], [0.123, 0.07, 0]),
        (["$1,200.50", "-$3", "$-4", "($5)", "6"], [1200.5, -3, -4, -5, 6]),
        (["3,50 €", "4 €"], [3.5, 4]),
        (["−2", "+3", ".5", "1.5E+03", "2e-2"], [-2, 3, 0.5, 1500, 0.02]),
        (["1", "NA", "n/a", "-", "?", "", "#DIV/0!"], [1, *[NAN] * 6]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["01.5", "007"], [1.5, 7]),
        (["TRUE", "false"], [True, False]),
        (["TRUE", "", "FALSE"], [1, NAN, 0]),
    ],
)
def test_numbers(read_column, written, meant):
    pd.testing.assert_series_equal(
        read_column(written), pd.Series(meant, name="x"), check_exact=True
    )


@pytest.mark.parametrize(
    "words",
    [
        ["None", "Brick", "None"],
        ["None", "None"],
        ["02134", "10001"],
        ["NA", "EU", "AS"],
        ["APAC", "EMEA", "NA"],
        ["EU", "NA"],
        ["2009-10", "2010-11", "2011-12", "2012-13"],
        ["45:12", "52:03"],
        ["Na", "K", "-", "?"],
        ["4", "f", "f", "r", "4"],
        ["1.2.3", "1.10.0"],
        ["1.2.10", "3.11.12"],
        ["20-45-77", "40-47-84"],
        ["<b>", "a & b", "$x$"],
    ],
)
def test_text_stays_as_typed(read_column, words):
    assert read_column(words).tolist() == words


def test_gaps_among_words(read_column, capsys):
    assert read_column(["a", "NA", "", "n/a"]).isna().tolist() == [False, *[True] * 3]
    assert (
        "Took NA for a gap. If it is a name, pass text=['x']" in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (["1,234", "5"], r"'1,234' in row 2 of column 'x' is ambiguous.*1234.*1\.234"),
        (["1.5", "about 2", "3"], "'about 2' in row 3 .* is not a number"),
        (["1.5", "2.5", "n/k", "tbd"], "'n/k' in row 4"),
        (["10", "oops"], "'oops' in row 3.*last_row="),
        (["1", "2", "None"], "'None' in row 4"),
        (["1.5", "2.5", *["unknown"] * 5], "'unknown' in row 4"),
        (["0", "1"] * 20 + ["yes", "no", "maybe"], "'yes' in row 42"),
        (["1.5", "2,5", "3.5"], "'2,5' in row 3 .* has another decimal mark"),
        (["cm", "150", "160"], "row of units"),
        (["5%", "6"], "mixes units"),
        (["$5", "€6"], "mixes units"),
        (["9007199254740993", ""], "too many digits"),
        (["1" * 25, "2"], "too many digits"),
        (["1" + "0" * 400, "2"], "too many digits"),
        (["01/02/2024", "03/04/2024"], "day_first=True"),
        (["01/02/24", "03/04/24"], "day_first=True"),
        (["24/01/31", "24/02/03"], "ambiguous"),
        (["01/31/55", "01/31/85"], "'01/31/55' in row 2 .* not a full date"),
        (["13/02/2024", "02/13/2024"], "row 3 .* not a full date"),
        (["2024-02-30", "2024-02-01"], "row 2 .* not a full date"),
        (["2024-13-01", "2024-02-01"], "row 2 .* not a full date"),
        (["2024-01-01", "2024-02-01", "soon"], "'soon' in row 4"),
        (["1:02:03", "1:10:00", "59:12"], "'59:12' in row 4"),
    ],
)
def test_a_doubtful_column_is_refused(read_column, written, message):
    with pytest.raises(ValueError, match=message):
        read_column(written)


def test_options_settle_the_doubt(read_column):
    assert read_column(["1,234"], decimal=".").tolist() == [1234]
    assert read_column(["1,234"], decimal=",").tolist() == [1.234]
    assert read_column(["1.50", "NA", "x"], text="x").tolist() == ["1.50", "NA", "x"]
    assert read_column(["01/02/2024"], day_first=True)[0] == datetime(2024, 2, 1)
    assert read_column(["01/02/2024"], day_first=False)[0] == datetime(2024, 1, 2)


@pytest.mark.parametrize(
    "written",
    [
        ["2024-01-31", "", "2024-02-03"],
        ["2024/1/31", "-", "2024/2/3"],
        ["31/01/2024", "NA", "03/02/2024"],
        ["1/31/2024", "", "2/3/2024"],
        ["01/31/24", "", "02/03/24"],
        ["31-Jan-24", "", "3-Feb-24"],
        ["31.01.2024 00:00", "", "03.02.2024 00:00"],
        ["31 Jan 2024", "", "February 3, 2024"],
    ],
)
def test_dates(read_column, written):
    meant = [datetime(2024, 1, 31), pd.NaT, datetime(2024, 2, 3)]
    assert read_column(written).tolist() == meant


@pytest.mark.parametrize(
    ("content", "meant"),
    [
        ("x\n1\n2", {"x": [1, 2]}),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("Heights\n\nx\n1\n2\n", {"x": [1, 2]}),
        ("a note\nhi\nwell, hi\nbye\n", {"a note": ["hi", "well, hi", "bye"]}),
        ('a,b\n"x, ""y""\nz",1\n', {"a": ['x, "y"\nz'], "b": [1]}),
        ("a,b\nx;y;z,1\nx;y;w,2\n", {"a": ["x;y;z", "x;y;w"], "b": [1, 2]}),
        ("a, m;b, m\n1,5;2,5\n", {"a, m": [1.5], "b, m": [2.5]}),
        ("a,a,a\n1,2,3\n", {"a": [1], "a (2)": [2], "a (3)": [3]}),
        (",a\n0,5\n1,6\n", {"column 1": [0, 1], "a": [5, 6]}),
        ("a,,c\nx,y,z\n", {"a": ["x"], "column 2": ["y"], "c": ["z"]}),
        ("a,b,\n1,2,3\n", {"a": [1], "b": [2], "column 3": [3]}),
        ("a,2020,2021\nx,1,2\n", {"a": ["x"], "2020": [1], "2021": [2]}),
        ("Who,Sales,\na,2020,2021\nx,1,2\n", {"a": ["x"], "2020": [1], "2021": [2]}),
        ("Title\na,b\n1,2\n\nA note\nAnother note\n", {"a": [1], "b": [2]}),
        ("a,2020\n1,2\n", {"a": [1], "2020": [2]}),
        ("a,0,1\n5,6,7\n", {"a": [5], "0": [6], "1": [7]}),
        ("a,1990,2015\nx,1,2\n", {"a": ["x"], "1990": [1], "2015": [2]}),
        ("a,1/22/20\nx,1\n", {"a": ["x"], "1/22/20": [1]}),
        ('a,b\n1,"Hi\nthanks, Al"\n', {"a": [1], "b": ["Hi\nthanks, Al"]}),
        ("Pets,\na,b\nx,y\nz,y\n", {"a": ["x", "z"], "b": ["y", "y"]}),
        ("Na,K\n1,2\n", {"Na": [1], "K": [2]}),
        ("Sales, 2024\na,b\nx,1\n", {"a": ["x"], "b": [1]}),
        ("Pets\na,b\nx,y\nz,w\n", {"a": ["x", "z"], "b": ["y", "w"]}),
        (
            "a,b\nTotal Recall,9\nx,1\nMean Girls,7\n",
            {"a": ["Total Recall", "x", "Mean Girls"], "b": [9, 1, 7]},
        ),
        ("a,b\nw,1\nx,2\ny,4\nz,7\n", {"a": list("wxyz"), "b": [1, 2, 4, 7]}),
        ('a,b\n"say \\"hi\\", C:\\x",1\n', {"a": ['say "hi", C:\\x'], "b": [1]}),
        ('a,b\n"C:\\x\\",1\n', {"a": ["C:\\x\\"], "b": [1]}),
        ('a,b\n5" nail,1\n6" nail,2\n', {"a": ['5" nail', '6" nail'], "b": [1, 2]}),
        ("a,b\n\nx,y\nz,1st\n", {"a": ["x", "z"], "b": ["y", "1st"]}),
        ("a,b\n\nx,NA\nz,1\n", {"a": ["x", "z"], "b": [NAN, 1]}),
        ("a,b\nx,1\ny,\n", {"a": ["x", "y"], "b": [1, NAN]}),
        ("a,b\nx,1\n\ny,\n", {"a": ["x", "y"], "b": [1, NAN]}),
    ],
)
def test_layouts(read, content, meant):
    assert_frame_equal(read(content), pd.DataFrame(meant))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (",,\n \n", "empty"),
        ("By,Lab\nOn,Monday\n\na,b\n1,2\n3,4\n", "header_row="),
        ("?,3.5,1\n2,4.5,0\n3,1.5,1\n", "row 1 looks like data"),
        ("oops,3.5,1\n2,4.5,0\n3,1.5,1\n", "row 1 looks like data"),
        ("a, b\nAnn,absent\nBob,1\nCy,2\n", "'absent' in row 2"),
        ('a\tb\n1\t"Keep safe\nA2\tsee you"\n', "quotes=False"),
        ("Ann,?\nBob,1\nCy,2\n", "row 1 looks like data"),
        ("Bob,1990,1991\nAnn,1985,1999\n", "row 1 looks like data"),
        ("2024-01-01,rain\n2024-01-02,sun\n", "row 1 looks like data"),
        ("p,x,s\ne,x,s\np,b,y\n", "row 1 looks like data"),
        ("name,,,,\nAnn,?,2,3,4\nBob,5,6,7,8\n", "row 2 looks like data"),
        ("name,,,,\na,b,c,d,e\nf,g,h,i,j\n", "row 2 looks like data"),
        ("a,b\n\nAnn,absent\nBob,1\nCy,2\n", "'absent' in row 3"),
        ("a,b\nx,1\ny,2\nz,4\nTotal sales,7\n", "row 5 .* total.*last_row="),
        ("a,b\nx,1\ny,2\nz,4\nAverage score,2.3\n", "row 5 .* total"),
        ("a,b\nx,1\ny,2\nTotal,3\nAverage,1.5\n", "row 4 .* total"),
        ("a,b,c\nx,1,3\ny,2,5\nz,4,1\nSumme,7,9\n", "row 5 .* total"),
        ("a,b\nx,1\n,\nCy Young,\n", "row 4 .* note or data.*last_row="),
        ("a,b\nx,1\n# of visits,\n", "row 3 .* note or data"),
        ('a,b\nx,1\n"Keep" safe,2\n', "row 3.*quotes=False"),
        ("a\tb\n1,2\t1.250\n", "ambiguous"),
        ("a,b\n", "no rows of data"),
        ("1,2\n3,4\n", "row 1 looks like data"),
        ("Bob,1990\nAnn,1991\n", "row 1 looks like data"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "row 3 has fewer cells"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "row 3 has more cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "row 2 has more cells"),
        ("a,b\nx,1\ny,2\nTotal,3\n", "row 4 .* total"),
        ('a,b\n"x,1\ny,2\n', "quotation mark"),
        ("a b\n1 2\n3 4\n", "separated by spaces"),
        ("a;b\nx;1.234\n", "ambiguous"),
        ('a,b\n"1,2",1.234\n', "ambiguous"),
        ('a,b\n"1,234",1.234\n', "ambiguous"),
        (b"PK\x03\x04\x14\x00", "not a text file"),
        (b"\x81\x8d\x8f", "not readable as text"),
    ],
)
def test_a_doubtful_file_is_refused(read, content, message):
    with pytest.raises(ValueError, match=f"^mine.csv: .*{message}"):
        read(content)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_a_last_row_with_gaps_is_not_a_note(read, end):
    content = "name,score\nAnn Lee,1\nBob Ray,2\n\nCy Young,\n".replace("\n", end)
    assert read(content)["name"].tolist() == ["Ann Lee", "Bob Ray", "Cy Young"]


@pytest.mark.parametrize("sep", "\t,")
def test_stray_quotes_do_not_merge_rows(read, sep):
    content = 'id,says\n1,"Keep safe\n2,hi\n3,see you"\n4,bye\n'.replace(",", sep)
    with pytest.raises(ValueError, match="row 2.*quotes=False"):
        read(content)
    says = ['"Keep safe', "hi", 'see you"', "bye"]
    assert read(content, quotes=False)["says"].tolist() == says
    assert read(content, quotes=True)["id"].tolist() == [1, 4]


def test_a_very_long_cell(read):
    assert read(f'a,b\n"{"x," * 75_000}",1\n')["a"].tolist() == ["x," * 75_000]


def test_a_code_page_is_named_and_can_be_chosen(read, capsys, tmp_path):
    path = tmp_path / "mine.csv"
    content = "city,n\nŁódź,1\n".encode("cp1250")
    read(content)
    assert re.search("Windows-1252.*£ódŸ.*encoding=", capsys.readouterr().out)
    assert read_table(path, encoding="cp1250")["city"].tolist() == ["Łódź"]
    assert capsys.readouterr().out == ""
    for wrong in ["utf-8", "klingon"]:
        with pytest.raises(ValueError, match=f"not readable as text in {wrong}"):
            read_table(path, encoding=wrong)


def test_skipped_lines_are_printed(read, capsys):
    read(CLEAN)
    read_table(data_path("penguins.csv"))
    assert capsys.readouterr() == ("", "")
    read(f"Our class\n\n{CLEAN}Source: the nurse\n".replace("\n", "\r\r\n"))
    skipped = "Skipped row 1: 'Our class'\nSkipped row 7: 'Source: the nurse'\n"
    assert capsys.readouterr() == (skipped, "")


def test_a_file_with_no_header(read):
    meant = {"column 1": [NAN, 2], "column 2": [3.5, 4.5], "column 3": [NAN, 1]}
    assert_frame_equal(read("?,3.5,\n2,4.5,1\n", header=False), pd.DataFrame(meant))


def test_last_row_settles_a_total(read, capsys):
    content = "a,b\nx,1\ny,2\nz,4\nTotal sales,7\n"
    assert read(content, last_row=5)["b"].tolist() == [1, 2, 4, 7]
    assert read(content, last_row=4)["b"].tolist() == [1, 2, 4]
    assert capsys.readouterr().out == "Skipped row 5: 'Total sales 7'\n"


def test_separator_and_decimal(read):
    assert read("a  b\n1  2\n", separator=" ").to_dict("list") == {"a": [1], "b": [2]}
    assert read("a\tb\n1,2\t1.250\n", decimal=".")["b"].tolist() == [1.25]
    assert read("a\tb\n1,2\t1,250\n")["b"].tolist() == [1.25]


def test_months_short_years_and_durations(read_column):
    months = [datetime(1949, 1, 1), datetime(1949, 2, 1)]
    assert read_column(["1949-01", "1949-02"]).tolist() == months
    assert read_column(["Jan 1949", "Feb 1949"]).tolist() == months
    assert read_column(["31.01.99"]).tolist() == [datetime(1999, 1, 31)]
    assert read_column(["24/01/31"], day_first=True)[0] == datetime(2031, 1, 24)
    times = read_column(["0:45:12", "", "26:00:01.5"])
    assert times.dtype.kind == "m"
    assert times.tolist() == [
        timedelta(seconds=2712),
        pd.NaT,
        timedelta(seconds=93601.5),
    ]


def test_merged_cells_have_their_value_throughout(workbook):
    rows = [["Sales"], ["region", "May", "June"], ["North", 1, 2], [None, 3]]
    path = workbook(Data=rows, merge=["A1:C1", "A3:A4", "B4:C4"])
    meant = {"region": ["North", "North"], "May": [1, 3], "June": [2, 3]}
    assert read_table(path).to_dict("list") == meant


def test_huge_numbers_and_times_in_a_workbook(workbook):
    rows = [["kg", "took"], [5.97e24, time(0, 45, 12)], [10**22, timedelta(hours=26)]]
    took = [timedelta(minutes=45, seconds=12), timedelta(hours=26)]
    meant = {"kg": [5.97e24, 1e22], "took": took}
    assert read_table(workbook(Data=rows)).to_dict("list") == meant


def test_a_whole_number_stored_with_a_point(workbook, tmp_path):
    with (
        zipfile.ZipFile(workbook(Data=[["zip", "n"], [94110, 1]])) as source,
        zipfile.ZipFile(tmp_path / "points.xlsx", "w") as copy,
    ):
        for part in source.namelist():
            copy.writestr(part, source.read(part).replace(b"94110", b"94110.0"))
    assert read_table(tmp_path / "points.xlsx", text="zip")["zip"][0] == "94110"


def test_an_empty_workbook(workbook):
    with pytest.raises(ValueError, match="empty"):
        read_table(workbook(Blank=[]))


def test_header_row(read):
    table = read("a,b\n1,2\n3,4\n", header_row=2)
    assert table.to_dict("list") == {"1": [3], "2": [4]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "old.xls"}, "Save it as .xlsx"),
        ({"name": "fake.xlsx"}, "not really a workbook"),
        ({"name": "fake.csv.gz"}, "not a gzip file"),
        ({"sheet": "one"}, "only an .xlsx"),
        ({"header_row": 9}, "header_row=9"),
        ({"header_row": 0}, "header_row=0"),
        ({"header_row": 2, "last_row": 1}, "last_row=1"),
        ({"header_row": 1, "header": False}, "either"),
        ({"header": None}, "header=False"),
        ({"separator": "::"}, "one character"),
        ({"decimal": ";"}, "decimal must be"),
        ({"text": ["nmae"]}, "no column 'nmae'"),
    ],
)
def test_wrong_names_and_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **options)


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(ValueError, match="folder"):
        read_table(tmp_path)
    with pytest.raises(FileNotFoundError, match="absent.csv"):
        read_table(tmp_path / "absent.csv")


def test_a_workbook_with_a_title_a_margin_and_notes(workbook, capsys):
    rows = [["Our class"], [], *([None, *row] for row in ROWS), [], [None, "Note: May"]]
    path = workbook(Notes=[["Read me"], ["first"]], Data=rows, Blank=[])
    assert_frame_equal(read_table(path), EXPECTED)
    assert "only 'Data' was read" in capsys.readouterr().out


def test_stored_numbers_ignore_the_decimal_mark_of_typed_ones(workbook):
    rows = [["a", "b", "c"], [1.234, "2,5", datetime(2024, 2, 1)], ["#N/A", 3.5, None]]
    meant = {
        "a": [1.234, NAN],
        "b": [2.5, 3.5],
        "c": pd.to_datetime(["2024-02-01", None]),
    }
    assert_frame_equal(read_table(workbook(Data=rows)), pd.DataFrame(meant))


def test_several_sheets_need_a_choice(workbook):
    path = workbook(May=[["a", "b"], [1, 2]], June=ROWS)
    with pytest.raises(ValueError, match="several sheets.*May.*June"):
        read_table(path)
    with pytest.raises(ValueError, match="no sheet 'July'"):
        read_table(path, sheet="July")
    assert_frame_equal(read_table(path, sheet="June"), EXPECTED)


def test_size_limits_count_what_a_file_unpacks_to(read, monkeypatch, tmp_path):
    monkeypatch.setattr(cells, "MAX_BYTES", 1000)
    content = b"a,b\n" + b"1,2\n" * 250
    assert len(read(content[:1000])) == 249
    with pytest.raises(ValueError, match="limit"):
        read(content)
    with pytest.raises(ValueError, match="limit"):
        read(gzip.compress(content), name="mine.csv.gz")
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", content)
    with pytest.raises(ValueError, match="limit"):
        read_table(tmp_path / "big.xlsx")


def test_a_small_file_that_spans_too_many_cells(read, tmp_path):
    with pytest.raises(ValueError, match="limit of 20,000,000 cells"):
        read("a,b" + "," * 5000 + "\n" + "1,2\n" * 5000)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="limit of 20,000,000 cells"):
        read_table(tmp_path / "far.xlsx")


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    rows=st.lists(
        st.tuples(
            st.from_regex(r'é[a-z,;"\t\n ]{0,6}z', fullmatch=True),
            st.floats(allow_infinity=False),
            st.integers(-(2**63) + 1, 2**63 - 1),
        ),
        max_size=6,
    ),
    sep=st.sampled_from(",;\t"),
    decimal=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from(["", "A title\n", "A title, 2024\n\n"]),
)
def test_what_pandas_writes_comes_back_exactly(
    read, rows, sep, decimal, encoding, title
):
    table = pd.DataFrame([*rows, ("z", 0.5, 1)], columns=["word", "real", "whole"])
    content = title + table.to_csv(index=False, sep=sep, decimal=decimal)
    assert_frame_equal(read(content, encoding), table, check_exact=True)


WORDS = ["Ann Lee", "Zoë", "x", "Total Recall", "# 1 fan", "a, b", "a;b", "a|b", "a\tb"]
WORDS += ['"Keep safe', 'see you"', '5" nail', "two\nlines", "x\ny, z", "C:\\data"]
CELLS = {
    "word": st.sampled_from(WORDS),
    "real": st.integers(-(10**7), 10**7).map(lambda n: n / 1000),
    "whole": st.integers(-5000, 5000),
    "day": st.datetimes(datetime(1970, 1, 1), datetime(2030, 1, 1)).map(
        lambda moment: datetime(moment.year, moment.month, moment.day)
    ),
}


@st.composite
def tables(draw):
    """Columns by name, with gaps anywhere but in a whole row or column."""
    kinds = draw(st.lists(st.sampled_from(list(CELLS)), min_size=2, max_size=4))
    row = st.tuples(*(st.one_of(CELLS[kind], CELLS[kind], st.none()) for kind in kinds))
    rows = draw(st.lists(row.filter(any), max_size=6))
    full = draw(st.tuples(*(CELLS[kind] for kind in kinds)))
    rows.insert(draw(st.integers(0, len(rows))), full)
    return [
        f"{kind} {letter}" for kind, letter in zip(kinds, "abcd", strict=False)
    ], rows


DIALECTS = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t|"),
        "decimal": st.sampled_from(".,"),
        "dates": st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y"]),
        "quoting": st.sampled_from(["needed", "all", "backslash"]),
        "end": st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "title": st.sampled_from(["", "A title\n", "A title, 2024\n\n", "# By me\n"]),
        "note": st.sampled_from(["", "Source: me\n", "\nTyped in May\n"]),
        "blank": st.integers(1, 12),  # The row that an empty line comes before.
    }
)


def written(names, rows, dialect):
    def spelled(cell):
        if isinstance(cell, float):
            return str(cell).replace(".", dialect["decimal"])
        return cell.strftime(dialect["dates"]) if isinstance(cell, datetime) else cell

    quoting = {
        "needed": {},
        "all": {"quoting": csv.QUOTE_ALL},
        "backslash": {
            "quoting": csv.QUOTE_ALL,
            "doublequote": False,
            "escapechar": "\\",
        },
    }[dialect["quoting"]]
    file = io.StringIO()
    writer = csv.writer(
        file, delimiter=dialect["separator"], lineterminator="\n", **quoting
    )
    for number, row in enumerate([names, *rows]):
        file.write("\n" * (number == dialect["blank"]))
        writer.writerow(map(spelled, row))
    # As in R, only quotes are escaped: nothing in a file shows that \\ means \.
    body = file.getvalue().replace("\\\\", "\\")
    text = dialect["title"] + body + dialect["note"]
    return text.replace("\n", dialect["end"]).encode(dialect["encoding"])


def test_a_random_table_in_a_random_dialect_comes_back_whole_or_is_refused(read):
    was_read = []

    @settings(derandomize=True, deadline=None, max_examples=200)
    @given(tables(), DIALECTS)
    def check(table, dialect):
        names, rows = table
        try:
            got = read(written(names, rows, dialect))
        except ValueError as error:
            assert re.search(r"row \d+.*\w=", str(error))
            was_read.append(False)
            return
        was_read.append(True)
        assert list(got) == names
        assert [
            tuple(None if pd.isna(c) else c for c in row)
            for row in got.astype(object).values
        ] == rows

    check()
    assert np.mean(was_read) > 0.6
