from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from methods.samples import SHAPES, exact

import tracer

TENTHS = [(0.1, 0.7), (0.2, 0.4), (1.5, 2.0)]
FORMS = {
    "lists": TENTHS,
    "numpy": np.array(TENTHS),
    "float32": np.array(TENTHS, dtype=np.float32),
    "pandas": pd.DataFrame(TENTHS, columns=["a", "b"], index=[7, 3, 5]),
    "pandas float32": pd.DataFrame(TENTHS, dtype="float32"),
    "pandas nullable": pd.DataFrame(TENTHS, dtype="Float64"),
    "sympy matrix": sympy.Matrix(TENTHS).applyfunc(sympy.nsimplify),
    **{
        kind.__name__: [[kind(str(x)) for x in row] for row in TENTHS]
        for kind in (str, Fraction, Decimal, sympy.Rational, sympy.Float)
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_numbers_of_any_kind_are_read_exactly(form):
    assert tracer.run("centroid", FORMS[form], [1, 1, 0])["centroid.pos"] == exact(["3/20", "11/20"])


@pytest.mark.parametrize(
    "y",
    [
        np.array([True, False]),
        np.array([1.0, -1.0]),
        np.array([[1], [0]]),
        np.array(["yes", "no"]),
        pd.Series(["Yes", "No"], dtype="category", name="kind"),
        pd.DataFrame({"kind": ["+", "-"]}),
    ],
)
def test_usual_labels_need_no_positive(y):
    assert tracer.run("centroid", [3, 8], y)["centroid.pos"] == (3,)


def test_a_series_of_float32_is_read_exactly():
    assert tracer.run("centroid", pd.Series([0.1, 0.7], dtype="float32"), [1, 0])["centroid.pos"] == exact(["1/10"])


def test_sympy_roots_stay_exact():
    assert tracer.run("centroid", [sympy.sqrt(2) / 2, 3], [1, 0])["centroid.pos"] == (1 / sympy.sqrt(2),)


def test_a_query_frames_columns_go_by_name():
    X = pd.DataFrame(SHAPES[0], columns=["width", "height"])
    trace = tracer.run("knn", X, SHAPES[1], queries=pd.DataFrame({"height": [7], "width": [4]}), k=np.int64(3))
    assert trace["query1.neighbors"] == (2, 5, 4)


def test_features_choose_a_frames_columns_by_name():
    X = pd.DataFrame({"a": [1, 2], "b": [3, 4], "c": [5, 6]})
    trace = tracer.run("centroid", X, [1, 0], features=["c", "a"], queries=X)
    assert (trace["centroid.pos"], trace["query2.class"]) == ((5, 1), "0")
    assert tracer.run("centroid", X, [1, 0], features=["c", "b", "a"])["centroid.pos"] == (5, 3, 1)


@pytest.mark.parametrize(
    ("X", "y", "wanted"),
    [
        ([1, 2], [1], "2 rows"),
        ([1, 2], None, "y"),
        (np.array([1, np.nan]), [1, 0], "row 2.*missing"),
        (pd.DataFrame({"a": [1, None]}, dtype="Int64"), [1, 0], "row 2.*missing"),
        ([1, 2], pd.Series(["yes", None]), "row 2.*missing"),
    ],
)
def test_bad_input_raises(X, y, wanted):
    with pytest.raises(tracer.InputError, match=wanted):
        tracer.run("centroid", X, y)


def test_a_trace_is_a_mapping_of_sympy_numbers():
    trace = tracer.run("centroid", *SHAPES)
    assert isinstance(trace["b"], sympy.Rational)
    assert type(trace["errors"]) is int
    assert next(iter(trace)) == "centroid.pos"
    with pytest.raises(KeyError, match="midpoint"):
        trace["midpiont"]


def test_events_are_streamed_in_order():
    heard = []
    trace = tracer.run("perceptron", *SHAPES, on_event=heard.append)
    assert tuple(heard) == trace.events
    first = next(event for event in heard if event.kind == "weight_updated")
    assert (first.at, first.w, first.b) == ({"epoch": 1, "row": 2}, (5, 9), 1)


def test_a_listener_can_stop_a_run():
    def stop(event):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tracer.run("perceptron", *SHAPES, on_event=stop)


def test_check_takes_the_rounding_rules():
    trace = tracer.load("centroid")
    assert tracer.check(trace, {"centroid.pos": "(2.7, 7)"}, digits=None).score == 1
    assert tracer.check(trace, {"centroid.pos": "(2.7, 7)"}, digits=3).score == 0
    assert tracer.check(trace, {"centroid.pos": "(2.666, 7)"}, strict_rounding=True).score == 0
