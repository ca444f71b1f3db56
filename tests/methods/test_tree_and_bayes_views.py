"""What the views of naive Bayes, metrics, trees and boosting decide to show."""

import pytest

import tracer
from tracer.authoring.registry import view_of
from tracer.render.page.walkthrough import Walkthrough


def viewed(trace):
    page = Walkthrough(trace._worked, "screen").page
    return page.view(view_of(page.problem.method))


def steps(trace, *ids):
    return [trace._worked.record.steps[id].result for id in ids]


@pytest.mark.parametrize(("count", "worked", "tabled"), [(3, 3, 0), (4, 2, 2)])
def test_bayes_makes_no_table_for_one_more_query(count, worked, tabled):
    view = viewed(tracer.run("naive-bayes", list("ppq"), list("aab"), queries=["p"] * count))
    assert (len(view.worked), len(view.others)) == (worked, tabled)


def test_a_likelihood_that_is_not_given_is_worked_in_a_table():
    view = viewed(
        tracer.run("naive-bayes", priors=[0.5, 0.5], likelihoods={"f": {"yes": [0.2, 0.6]}}, queries=["yes", "no"])
    )
    assert [view.scoring(number).has_table for number in (1, 2)] == [False, True]


def test_an_exam_that_asks_nothing_of_the_query_asks_for_the_model(cli, folder):
    problem = 'method = "naive-bayes"\nqueries = [["p"]]\n[data]\nrows = [["p", "a"], ["p", "a"], ["q", "b"]]\n'
    (folder / "p.toml").write_text(problem)
    (folder / "e.toml").write_text('format = 2\n[[questions]]\nproblem = "p.toml"\nask = ["class1.prior"]\n')
    cli("exam", "e.toml", "-o", "out", "--formats", "html")
    assert "Estimate a naive Bayes model" in (folder / "out/v001/paper.html").read_text(encoding="utf-8")


def test_rates_that_dont_exist_are_kept_apart_in_the_answer():
    view = viewed(tracer.run("metrics", confusion=[[0, 0], [1, 3]], also=["mcc", "macro_f1", "mcc"]))
    assert (view.further, view.missing, view.by_class) == (["mcc"], ["recall", "mcc"], True)


def test_a_key_has_the_counts_of_a_class_in_one_line():
    trace = tracer.run("metrics", confusion=[[4, 1], [2, 3]])
    lines = viewed(trace).for_the_key(steps(trace, "confusion", "tp", "fp", "precision", "class2.tp"))
    found = [([step.id for step in line], has_formula) for line, has_formula in lines]
    assert found == [(["tp", "fp"], False), (["precision"], True), (["class2.tp"], False)]


@pytest.mark.parametrize(("rows", "worked", "others"), [(7, 6, 0), (8, 5, 2)])
def test_a_tree_makes_no_table_for_one_more_node(rows, worked, others):
    """Alternating classes need a split between each two rows."""
    view = viewed(tracer.run("tree", list(range(rows)), [row % 2 for row in range(rows)]))
    assert (len(view.worked), len(view.others)) == (worked, others)


@pytest.mark.parametrize(("rows", "shown"), [(10, 18), (16, 2)])
def test_of_many_candidates_only_each_features_best_is_shown(rows, shown):
    view = viewed(tracer.run("tree", [[row, -row] for row in range(rows)], [row < 3 for row in range(rows)]))
    lines, count = view.root.table(())
    assert (len(lines), count) == (shown, 2 * (rows - 1))
    assert [line.split.test["threshold"] for line in lines if line.is_taken] == [2.5]


@pytest.mark.parametrize(("rows", "listed"), [(15, 14), (16, 5)])
def test_of_many_stumps_only_the_best_are_listed(rows, listed):
    first = viewed(tracer.run("adaboost", list(range(rows)), [1] * 7 + [-1] * (rows - 7))).rounds[0]
    assert len(first.listed()) == listed
    assert first.ranked()[0].condition["threshold"] == 6.5
