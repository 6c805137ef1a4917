"""The algorithms as scikit-learn estimators, with the numerical care they need."""
