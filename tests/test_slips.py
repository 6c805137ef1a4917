from mlbook_utils.notebooks.source import Exercise
from tools.slips import survivors

SOLUTION = "```python\ndef middle(x):\n    return np.mean(x)\n```\n"


def with_cases(cases):
    cell = "import numpy as np\nfrom mlbook_utils.exercises import *\n"
    cell += f"check_it = Check({cases})"
    return Exercise(
        "", "", "check_it", cell, "check_it(middle)", SOLUTION, False, False
    )


def test_tidy_numbers_let_a_median_through_and_untidy_ones_do_not():
    assert survivors(with_cases("Case([1, 2, 3], gives=2)")) == ["return np.median(x)"]
    assert survivors(with_cases("Case([1, 2, 6], gives=3)")) == []
