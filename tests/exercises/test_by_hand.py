import numpy as np
import pytest

from mlbook_utils.exercises import ByHand, Number

SHARE = Number("Share", 0.2567, decimals=2, mistakes={"That is the rest.": 0.7433})


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.26, "Correct!"),
        (np.float32(0.2567), "Correct!"),
        (0.25, "That is close."),
        (0.74, "That is the rest."),
        (-0.26, "Check the sign."),
        (26, "Is that a percentage?"),
        (0.3, "Go over your working"),
        (..., "Not tried yet."),
        ("0.26", "Give one number"),
        ((0, 26), "Give one number"),
        (float("nan"), "Give one number"),
    ],
)
def test_each_kind_of_answer_gets_its_verdict(answer, words):
    assert words in SHARE.verdict(answer)


def test_an_exact_number_allows_for_float_rounding_alone():
    assert Number("Sum", 0.3).verdict(0.1 + 0.2) == "Correct!"
    assert Number("Count", 1000).verdict(1000.01) != "Correct!"
    assert Number("Nothing", 0).verdict(0) == "Correct!"


def test_a_mistake_that_would_pass_is_refused():
    with pytest.raises(ValueError, match="can't be told from the answer"):
        Number("Share", 0.26, decimals=1, mistakes={"Hm.": 0.3})


def test_several_numbers_are_judged_one_by_one(capsys):
    check = ByHand(share=SHARE, count=Number("Count", 4))
    check(share=..., count=...)
    check(share=0.26, count=...)
    assert capsys.readouterr().out.splitlines() == [
        "Not tried yet. Replace each ... with your number, and try again.",
        "Share (to 2 decimals): Correct!",
        "Count: Not tried yet. Replace the ... with your number.",
    ]
    with pytest.raises(ValueError, match="asks for share, count, not cuont"):
        check(cuont=4)
