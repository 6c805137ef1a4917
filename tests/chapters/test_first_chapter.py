"""The book's first picture is the method that the text says it is."""

import numpy as np
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tools.chapter import Session, code_cells, notebooks


def test_the_first_lab_is_nearest_centroid_scaled_on_the_training_birds():
    session = Session()
    for cell in code_cells(notebooks()["what-is-machine-learning"])[:2]:
        session.run(cell.source)
    X, y = session.names["sizes"], session.names["species"]
    train = np.arange(len(y)) % 40 == 0

    _, guess = session.names["learn_the_map"](train)

    model = make_pipeline(StandardScaler(), NearestCentroid()).fit(X[train], y[train])
    assert guess(X).tolist() == model.predict(X).tolist()
