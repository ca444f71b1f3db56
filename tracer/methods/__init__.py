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
    "tree",
    "adaboost",
    "naive_bayes",
    "metrics",
    "k_means",
    "pca",
    "convolution",
    "calculation",
)

# These came after plug-ins did, so a teacher may have a method of the same name. Theirs then takes its place.
GIVE_WAY = ("tree", "adaboost", "naive-bayes", "metrics", "k-means", "pca", "convolution")
