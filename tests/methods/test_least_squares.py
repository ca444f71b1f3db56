import numpy as np
import pytest
import sympy
from methods.samples import close, codes, design, floats, regression, two_classes, weights

import tracer


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("dependent", [False, True])
@pytest.mark.parametrize(("count", "width"), [(5, 1), (6, 2), (7, 3), (9, 5), (3, 4)])
def test_agrees_with_numpy(count, width, dependent, bias):
    X, y = regression(count, count, width, dependent)
    trace, A = tracer.run("least-squares", X, y, bias=bias, queries=[X[0]]), design(X, bias)
    best, _, rank, _ = np.linalg.lstsq(A, y)
    assert weights(trace, bias) == close(best)
    assert floats(trace["gram"]) == close(A.T @ A)
    assert floats(trace["pseudoinverse"]) == close(np.linalg.pinv(A, rcond=1e-12))
    assert floats(trace["residuals"]) == close(y - A @ best)
    assert floats([trace["rss"], trace["query1.score"]]) == close([sum((y - A @ best) ** 2), A[0] @ best])
    assert ("singular" in codes(trace)) == (rank < A.shape[1])
    assert bias or trace["b"] == 0


@pytest.mark.parametrize("width", [1, 2, 3, 5])
def test_the_inverse_is_worked_out_exactly(width):
    X, y = regression(width, 9, width)
    trace, A = tracer.run("least-squares", X, y), sympy.Matrix([[1, *row] for row in X])
    gram = A.T * A
    assert sympy.Matrix(trace["inverse"]) == gram.inv()
    if width < 3:
        assert (sympy.Matrix(trace["cofactors"]), trace["determinant"]) == (gram.cofactor_matrix(), gram.det())
    else:
        assert sympy.Matrix(trace[f"pivot{width + 1}.tableau"]) == sympy.eye(width + 1).row_join(gram.inv())


def test_singular_data_comes_with_its_reason():
    trace = tracer.run("least-squares", *regression(0, dependent=True))
    assert any(trace["null_vector"])
    assert (sympy.Matrix(trace["gram"]) * sympy.Matrix(trace["null_vector"])).is_zero_matrix


@pytest.mark.parametrize("seed", range(4))
def test_classes_are_coded_plus_and_minus_one(seed):
    X, y = two_classes(seed, apart=seed)
    trace = tracer.run("least-squares", X, ["yes" if label > 0 else "no" for label in y])
    best = np.linalg.lstsq(design(X), y)[0]
    assert weights(trace) == close(best)
    assert trace["errors"] == sum(np.sign(design(X) @ best) != y)
