"""What the views of the linear methods decide to show."""

import pytest
from methods.samples import SHAPES, two_classes

import tracer
from tracer.authoring.registry import shared_view, view_of
from tracer.render.page.walkthrough import Walkthrough


def viewed(trace, shared=None):
    page = Walkthrough(trace._worked, "screen").page
    return page.view(shared_view(shared) if shared else view_of(page.problem.method))


@pytest.mark.parametrize(("count", "worked", "tabled"), [(1, 1, 0), (3, 3, 0), (4, 2, 4)])
def test_no_table_is_made_for_one_more_query(count, worked, tabled):
    view = viewed(tracer.run("centroid", *SHAPES, queries=[(4, y) for y in range(count)]))
    assert (len(view.worked_queries), len(view.tabled_queries)) == (worked, tabled)


@pytest.mark.parametrize(("count", "listed"), [(48, 48), (49, 1)])
def test_of_many_rows_only_the_misclassified_are_listed(count, listed):
    xs, labels = [[x] for x in range(1, count + 1)], [-1] + [1] * (count - 1)
    view = viewed(tracer.run("boundary", xs, labels, w=[1]), "evaluation.view")
    assert view.wrong_rows == [1]
    assert len(view.listed_rows) == listed


def test_a_rounded_run_classifies_by_the_unscaled_score():
    assert viewed(tracer.run("centroid", *SHAPES)).shown_score == "normalised_score"
    assert viewed(tracer.run("centroid", *SHAPES, round_steps=2)).shown_score == "score"


@pytest.mark.parametrize(("epochs", "listed", "is_whole"), [(4, 24, True), (5, 6, False)])
def test_a_long_descent_lists_only_its_first_epoch(epochs, listed, is_whole):
    view = viewed(tracer.run("lms", *SHAPES, rate=0.001, epochs=epochs), "linear.descent_view")
    assert (len(view.listed), view.lists_whole_run) == (listed, is_whole)


@pytest.mark.parametrize("method", ["lms", "logistic"])
@pytest.mark.parametrize("form", ["online", "batch"])
@pytest.mark.parametrize("notation", [{}, {"augmented": True}, {"sign_normalised": True}, {"bias": False}])
def test_a_visit_has_a_cell_for_each_heading(method, form, notation):
    view = viewed(tracer.run(method, *SHAPES, form=form, **notation), "linear.descent_view")
    assert len(view.cells(view.visits[0])) == len(view.head())


def test_a_row_is_fitted_to_its_margin_with_the_sign_of_its_class():
    trace = tracer.run("least-squares", [[0], [1], [3]], [1, -1, -1], margins=[2, 3, 1])
    assert [viewed(trace, "linear.fit_view").target(row) for row in (1, 2, 3)] == [2, -3, -1]


def test_classes_with_the_same_weights_have_no_border():
    trace = tracer.run("boundary", w=[[1, 0], [0, 1], [1, 0]], b=[0, 0, 2], classes=["a", "b", "c"])
    assert [border.names for border in viewed(trace, "linear.multiclass_view").borders()] == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(("width", "is_drawn"), [(1, True), (2, True), (3, True), (4, False)])
def test_a_boundary_is_drawn_in_up_to_three_features(width, is_drawn):
    view = viewed(tracer.run("fisher", *two_classes(0, width=width, apart=5)))
    assert (view.boundary_figure() is not None) == is_drawn


def test_a_tie_in_cross_validation_is_noticed():
    def is_tied(strengths):
        return viewed(tracer.run("ridge", *SHAPES, **{"lambda": strengths}), "evaluation.selection_view").is_tied

    assert is_tied([1, 1]) and not is_tied([1, 2])


def test_a_table_of_queries_takes_a_value_whose_name_has_a_dot(folder):
    tracer.run("perceptron", *SHAPES, pocket=True, queries=[(4, y) for y in range(5)]).save("pocket.html")
    assert '<th scope="col">Pocket’s score</th>' in (folder / "pocket.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("method", "X", "y", "options"),
    [
        ("perceptron", SHAPES[0], list("abcabc"), {"form": "multiclass", "rate": 5 * 10**99}),
        ("lms", [[1], [2], [3], [5]], [2, 3, 5, 9], {"rate": 10, "epochs": 200}),
        ("lms", SHAPES[0], [1, 2, 3, 4, 5, 6], {"rate": 10, "epochs": 200}),
        ("lms", *SHAPES, {"rate": 10, "epochs": 200, "map": ["x1^2", "x2"]}),
    ],
)
def test_a_run_that_diverges_has_no_drawing(method, X, y, options):
    walkthrough = Walkthrough(tracer.run(method, X, y, **options)._worked, "screen")
    assert "diverged" in walkthrough.page.noted
    assert walkthrough.blocks()["drawing"]() == ""
