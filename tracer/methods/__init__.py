"""The methods. Each is worked once, on a sheet, and everything else reads the record that it leaves."""

from tracer.authoring.options import Method
from tracer.core.errors import InputError, quoted, suggestion
from tracer.methods import (
    boundary,
    centroid,
    fisher,
    hull_svm,
    knn,
    lasso,
    least_squares,
    lms,
    logistic,
    network,
    perceptron,
    ridge,
    svm,
)

_MODULES = (
    knn,
    centroid,
    hull_svm,
    boundary,
    perceptron,
    least_squares,
    ridge,
    lasso,
    lms,
    fisher,
    logistic,
    svm,
    network,
)
METHODS = {module.METHOD.name: module.METHOD for module in _MODULES}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"there is no method {quoted(name)}. {suggestion(name, METHODS)}")
    method: Method = METHODS[name]
    return method
