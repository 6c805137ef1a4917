"""A reader who puts other data into one of these labs gets a working lab."""

import numpy as np
import pytest

from tools.chapter import Session, code_cells, notebooks

CARS = """
from mlbook_utils.datasets import load_mpg
cars = load_mpg().sample(frac=1, random_state=0)
table, answers = cars[{columns}].to_numpy(), cars[{target!r}].to_numpy()
X_train, X_test = table[:60], table[60:]
y_train, y_test = answers[:60], answers[60:]
x, y = X_train[:, 0], y_train
"""


@pytest.mark.parametrize(
    ("chapter", "name", "columns", "target"),
    [
        ("gradient-descent", "learning_rate", ["displ"], "hwy"),
        ("k-nearest-neighbors", "neighbors", ["displ", "hwy"], "drv"),
        ("polynomial-regression", "bendiness", ["displ"], "hwy"),
    ],
)
def test_the_new_points_are_in_view_and_every_state_draws(
    chapter, name, columns, target
):
    session = Session()
    for cell in code_cells(notebooks()[chapter]):
        if f"def {name}(" in cell.source:
            session.run(CARS.format(columns=columns, target=target))
            session.run(cell.source)
            break
        session.run(cell.source)
    lab = session.labs[-1]
    ax = lab.panels[0].ax
    points = np.column_stack([session.names["X_train"], session.names["y_train"]])[
        :, :2
    ]
    assert all(ax.viewLim.contains(*point) for point in points)
    assert len(lab.film()["overlays"]) >= len(lab.states())
