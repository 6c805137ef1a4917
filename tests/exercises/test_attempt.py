import pytest

from mlbook_utils.exercises.attempt import attempt

CHECK_CELL = """
import numpy as np
from mlbook_utils.exercises import Case, Check

def helper(x):
    return x * x

check_twice = Check(Case(3, gives=6), mistakes={"That squares.": lambda x: helper(x)})
"""


def tried(code):
    return attempt(CHECK_CELL, "check_twice", "twice", code)


def test_code_gets_the_checks_imports_and_its_prints_are_kept():
    report = tried("print('a')\ndef twice(x):\n    print(x)\n    return np.add(x, x)")
    assert report == ("Correct! All 1 cases pass.", None, "a\n3\n")


@pytest.mark.parametrize(
    ("code", "words", "line"),
    [
        ("def twice(x):\nreturn x", "IndentationError: expected an indented", 2),
        ("\n\ndef twice(x)\n    return x", "line 3:   def twice(x)", 3),
        ("x = 1\nx / 0", "ZeroDivisionError", 2),
        ("def twice(x):\n    y = x\n    return z", "line 3:   return z", 3),
        ("def twice(x):\n    return twice(x)", "RecursionError", 2),
        ("while True:\n    print('again')", "printed without end", 2),
        ("def double(x):\n    return 2 * x", "a function named `twice`", None),
        ("helper = check_twice = 0\ntwice = lambda x: x**2", "That squares.", None),
    ],
)
def test_a_fault_is_named_at_its_line(code, words, line):
    report = tried(code)
    assert words in report.verdict
    assert report.line == line
