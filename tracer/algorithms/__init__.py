"""The methods. Each is worked once, on a sheet, and everything else reads the record that it leaves."""

from tracer.algorithms import boundary, centroid, hull_svm, knn, network, perceptron
from tracer.algorithms.method import Method
from tracer.errors import InputError, quoted, suggestion

METHODS = {module.METHOD.name: module.METHOD for module in (knn, centroid, hull_svm, boundary, perceptron, network)}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"there is no method {quoted(name)}. {suggestion(name, METHODS)}")
    method: Method = METHODS[name]
    return method
