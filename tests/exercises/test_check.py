import itertools
import threading

import numpy as np
import pandas as pd
import pytest

from mlbook_utils.exercises import Case, Check

DOUBLE = Check(
    Case(np.array([1.0, 2.0]), gives=[2, 4]),
    Case(np.array([0.0, -3.0]), gives=[0, -6]),
    mistakes={"That squares.": np.square, "That is a list.": lambda x: x.append(1)},
    bug=lambda x: x + 2,
)


def double_in_place(x):
    x *= 2
    return x


@pytest.mark.parametrize(
    "answer",
    [
        lambda x: 2 * x,
        lambda x: tuple(2 * x),
        lambda x: pd.Series(2 * x, index=[5, 6]),
        lambda x: 2.00001 * x,
    ],
)
def test_a_right_answer_passes_in_any_container_and_again(answer):
    assert (
        DOUBLE.verdict(answer) == DOUBLE.verdict(answer) == "Correct! All 2 cases pass."
    )


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x: ..., "Not tried yet. Replace"),
        (lambda x: (..., 1), "Not tried yet. Replace"),
        (lambda x: ... * 2, "Not tried yet. Replace"),
        (lambda x: 2 + x, "Not tried yet. Or, if you have, the bug is still there."),
        (lambda x: x * x, "Not yet. That squares."),
        (lambda x: x.append(2), "Not yet. That is a list."),
        (lambda x: None, "is a `return` missing?"),
        (lambda x: 2 * abs(x), "1 of 2 cases wrong"),
        (lambda x: 2.01 * x, "2 of 2 cases wrong"),
        (lambda x: x * np.nan, "you gave: [nan, nan]"),
        (lambda x: 2 * x[:, None], "you gave: [[2], [4]]"),
        (lambda x: 2 * x[0], "you gave: 2\n"),
        (lambda x: "2, 4", "you gave: '2, 4'"),
        (lambda x: [10**400, 1], "2 of 2 cases wrong"),
        (lambda x: [pd.NA, 1], "2 of 2 cases wrong"),
        (lambda x: x[5], "an error. IndexError"),
        (lambda x: x.misspelled, "2 of 2 cases wrong"),
        (lambda x: np.zeros(10**9), "you gave: <over 1,000,000 values>"),
        (lambda x: range(10**30), "you gave: <over 1,000,000 values>"),
        (lambda x: 10**5000, "hundreds of digits"),
        (lambda x: np.ones(10**15), "more memory than there is"),
        (lambda x: __import__("sys").exit(), "an error. SystemExit"),
        (lambda: 1, "an error. TypeError"),
        ([2, 4], "with no () after it"),
    ],
)
def test_anything_else_is_told_what_is_wrong(answer, words):
    assert words in DOUBLE.verdict(answer)


def test_the_first_wrong_case_is_spelled_out(capsys):
    def double(x):
        return 2 * abs(x)

    DOUBLE(double)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "  input:    double([0, -3])",
        "  you gave: [0, 6]",
        "  expected: [0, -6]",
    ]


def test_a_tiny_expected_value_is_not_matched_by_zero():
    assert "Not yet" in Check(Case(gives=1e-30)).verdict(lambda: 0.0)


def test_a_wrong_table_shows_its_values():
    verdict = DOUBLE.verdict(lambda x: pd.DataFrame({"twice": 2 * x}))
    assert "you gave: <table {'twice': [2, 4]}>" in verdict


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_the_arrays_of_pandas_count_as_lists(dtype):
    check = Check(Case(pd.Series(["a", "b", "a"], dtype=dtype), gives=["a", "b"]))
    assert check.verdict(lambda names: names.unique()).startswith("Correct!")


def test_a_changed_input_is_named_and_shown():
    assert DOUBLE.verdict(double_in_place).splitlines() == [
        "Not yet. The answers are right, but your function changes `x`, which its "
        "caller may still need. Work on a copy.",
        "  before:   [1, 2]",
        "  after:    [2, 4]",
    ]


@pytest.mark.parametrize(
    ("value", "change"),
    [
        ([3, 1], list.sort),
        ({"a": [1]}, lambda counts: counts["a"].append(2)),
        ({1, 2}, set.clear),
        (pd.DataFrame({"a": [1, None]}), lambda table: table.insert(1, "b", 0)),
    ],
)
def test_any_kind_of_data_is_watched_for_changes(value, change):
    check = Check(Case(object(), value, gives=None))
    assert "changes `data`" in check.verdict(lambda model, data: change(data))
    assert check.verdict(lambda model, data: None).startswith("Correct!")


def test_a_crash_inside_a_library_is_placed_at_the_readers_line():
    def double(x):
        twice = 2 * x
        return np.reshape(twice, 3)

    line = double.__code__.co_firstlineno + 2
    assert f"line {line}: return np.reshape(twice, 3)" in DOUBLE.verdict(double)


def spin():
    while True: pass  # fmt: skip # noqa: E701


def swallow():
    while True:
        try:  # noqa: SIM105
            abs(1)
        except:  # noqa: E722
            pass


@pytest.mark.parametrize("endless", [spin, swallow])
def test_an_endless_loop_is_stopped_in_any_thread(endless):
    check, verdicts = Check(Case(gives=1), Case(gives=1), seconds=0.1), []
    other = threading.Thread(target=lambda: verdicts.append(check.verdict(endless)))
    other.start()
    other.join()
    for verdict in [*verdicts, check.verdict(endless)]:
        assert "a loop that never ends?" in verdict
    assert len(verdicts) == 1
    assert check.verdict(lambda: 1).startswith("Correct!")


def test_what_is_printed_comes_first_and_a_flood_is_stopped(capsys):
    check = Check(Case(gives=None), mistakes={"No.": lambda: print("not theirs")})
    check(lambda: print("hello", end="") or 1)
    assert capsys.readouterr().out.startswith("hello\nNot yet. It gets 1 of 1")
    check(lambda: [print(n) for n in itertools.count()])
    printed = capsys.readouterr().out
    assert printed.startswith("0\n1\n") and "printed without end" in printed
    assert len(printed) < 6000
