"""What the views of nearest neighbors, the perceptron and the two SVMs decide to show."""

import pytest
from methods.samples import exact
from methods.test_linear_views import viewed

import tracer


def on_a_line(method, xs, labels, **options):
    return viewed(tracer.run(method, [[x] for x in xs], list(labels), **options))


@pytest.mark.parametrize(("count", "worked"), [(3, [1, 2, 3]), (4, [1, 2])])
def test_knn_makes_no_table_of_one_query(count, worked):
    view = on_a_line("knn", [0, 10], "ab", queries=[[x] for x in range(count)])
    assert [query.number for query in view.worked] == worked
    assert len(view.tabulated) == count - len(worked)


def test_a_later_query_is_measured_only_to_its_nearest_row():
    first, second = on_a_line("knn", [0, 5, 10], "aba", queries=[[9], [9]]).worked
    assert (first.worked_rows, second.worked_rows) == ([1, 2], [3])


@pytest.mark.parametrize(("count", "listed"), [(24, []), (25, [25, 24, 23, 22, 21, 20, 19])])
def test_of_many_distances_the_neighbors_and_five_more_are_listed(count, listed):
    [query] = on_a_line("knn", range(count), "a" * count, k=2, queries=[[30]]).worked
    assert query.nearest_of_many == listed


def test_a_weighted_vote_can_go_against_the_commonest_class():
    [query] = on_a_line("knn", [0, 5, 6], "abb", k=3, weights="distance", queries=[[1]]).worked
    assert (query.winner, query.commonest) == ("a", ["b"])
    assert query.vote("b") == exact("9/20")  # 1/4 + 1/5


def test_the_regions_join_only_the_last_query_that_is_worked():
    figures = on_a_line("knn", [0, 10], "ab", queries=[[1], [2], [3], [4]]).figures
    assert [len(figures.neighbors(query).plots) for query in (1, 2)] == [1, 2]


def test_the_first_visits_skip_to_the_first_mistake():
    view = on_a_line("perceptron", [1, 2, 3, 4, 5, -1], "aaaaab", positive="a", w=[1], b=2)
    assert [(skipped, visit.row) for skipped, visit in view.first_visits()] == [(0, 1), (0, 2), (3, 6)]


@pytest.mark.parametrize(("epochs", "lists_all", "listed"), [(24, True, 48), (25, False, 16)])
def test_a_long_run_lists_only_its_first_mistakes(epochs, lists_all, listed):
    view = on_a_line("perceptron", [1, 1], "ab", positive="a", decay="1/t", max_epochs=epochs)
    assert (view.lists_all, len(view.listed)) == (lists_all, listed)


def test_a_multiclass_mistake_changes_two_classes():
    view = on_a_line("perceptron", [1, 2, 3], "abc", form="multiclass", visits=[1, 3])
    right, wrong = view.visits
    assert view.changes(right) == ["", "", ""]
    assert view.changes(wrong) == [(-1, -3), "", (1, 3)]


def test_each_row_has_its_position_under_a_given_line():
    view = on_a_line("svm", [2, 1, 0.5, 0, -1], "aaaaa", positive="a", w=[1], C=1)
    assert [row.position for row in view.slacks()] == ["outside", "on", "inside", "boundary", "wrong side"]
    assert view.worked_rows == [1, 3]


def test_a_row_just_beyond_the_margin_says_how_far():
    view = on_a_line("svm", [-1, 1, 1.001, 2], "baaa", positive="a")
    assert [row.near_miss for row in view.conditions] == [None, None, exact("1/1000"), None]


def test_of_many_rows_the_proof_lists_those_that_bear_on_the_margin():
    view = on_a_line("svm", range(50), "a" * 25 + "b" * 25, positive="a")
    assert [row.row for row in view.conditions] == [25, 26]


def test_the_hull_method_works_one_edge_of_each_verdict_and_finds_the_foot():
    view = viewed(tracer.run("hull-svm", [(0, 0), (4, 0), (2, -3), (1, 2)], [1, 1, 1, -1]))
    assert [edge.rows for edge in view.worked] == [(1, 2), (1, 3)]
    assert (view.foot.lone, view.foot.end, view.foot.share) == (4, 2, exact("1/4"))
