"""The built-in methods. Each declares itself as any plug-in would, and only the registry imports them."""

BUILT_IN = (
    "knn",
    "centroid",
    "hull_svm",
    "boundary",
    "perceptron",
    "least_squares",
    "ridge",
    "lasso",
    "lms",
    "fisher",
    "logistic",
    "svm",
    "network",
    "calculation",
)
