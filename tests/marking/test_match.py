"""Finding a book's conventions. Each figure is worked by hand, or with the standard library."""

import itertools
import json
import math
import statistics
from pathlib import Path
from types import SimpleNamespace

import pytest

import tracer
from tracer.marking.conventions import search
from tracer.marking.conventions.search import match_conventions
from tracer.marking.key import Key

WIND = {"counts": {"Wind": [[6, 2], [3, 3]]}}
NATS = -9 / 14 * math.log(9 / 14) - 5 / 14 * math.log(5 / 14)


def test_a_logarithms_base_is_settled_and_the_rest_left_open():
    found = tracer.match(tracer.run("tree", **WIND), {"node1.impurity": f"{NATS:.3f}"})
    assert found.changes == {"log_base": "e"}
    assert found.determined["log_base"] == "e"
    assert "splits" in found.open


def test_figures_that_fit_already_need_no_change():
    found = tracer.match(tracer.run("tree", **WIND), {"node1.impurity": "0.940"})
    assert (found.fits, found.changes, found.determined["log_base"]) == (True, {}, 2)


def test_two_changes_are_found_together():
    trace = tracer.run("naive-bayes", [["a"], ["a"], ["b"], ["b"]], ["p", "p", "p", "q"], queries=[["a"]])
    # With 1 added to every count: (3 + 1)/(4 + 2) × (2 + 1)/(3 + 2) for p, and 2/6 × 1/3 for q.
    found = tracer.match(trace, {"query1.class1.score": "2/5", "query1.class2.score": "1/9"})
    assert found.changes == {"smoothing": 1, "smooth_prior": True}


def test_a_divisor_is_found():
    rows = [[1, 2], [3, 1], [4, 7], [8, 3]]
    xs, ys = zip(*rows)
    both = statistics.covariance(xs, ys) * 3 / 4
    printed = {"covariance": [[statistics.pvariance(xs), both], [both, statistics.pvariance(ys)]]}
    assert tracer.match(tracer.run("pca", rows), printed).changes == {"divisor": "population"}


def test_where_nothing_fits_the_book_is_not_called_wrong(cli):
    Path("p.toml").write_text('method = "tree"\noptions.counts = { Wind = [[6, 2], [3, 3]] }')
    Path("b.txt").write_text("node1.impurity = 0.675\n")
    done = cli("match", "p.toml", "b.txt", "-o", "m.json")
    saved = json.loads(Path("m.json").read_text())
    assert (done.exit_code, saved["fits"], saved["determined"]) == (1, False, {})
    assert (saved["changes"], saved["first_difference"]) == ({"log_base": "e"}, "node1.impurity")
    assert "doesn’t show that the book is wrong" in " ".join(done.output.split())
    assert cli("match", "p.toml", "b.txt", "-o", "book.toml").exit_code == 2
    assert not Path("book.toml").exists()


def test_the_written_problem_gives_the_books_figures(cli):
    Path("p.toml").write_text('method = "tree"\noptions.counts = { Wind = [[6, 2], [3, 3]] }')
    Path("b.txt").write_text(f"node1.impurity = {NATS:.4f}\n")
    assert cli("match", "p.toml", "b.txt", "-o", "book.toml").exit_code == 0
    assert float(tracer.load("book.toml")["node1.impurity"]) == pytest.approx(NATS)


def test_with_no_time_it_says_what_it_left_untried():
    worked = tracer.run("tree", **WIND)._worked
    found = match_conventions(Key(worked.problem, worked.record), {"node1.impurity": "0.940"}, seconds=-1)
    assert "log_base" in found.untried
    assert found.determined == {}


def test_a_busy_machine_leaves_less_time_to_search(monkeypatch):
    """Each look at the clock finds a tenth of a second gone, of which the search had all, or a fifth."""

    def seconds_searched(share):
        looks = itertools.count(1)
        clock = SimpleNamespace(now=0, process_time=lambda: share * clock.now)
        clock.monotonic = lambda: setattr(clock, "now", next(looks) / 10) or clock.now
        monkeypatch.setattr(search, "time", clock)
        assert match_conventions(Key(worked.problem, worked.record), {"node1.impurity": "7"}, other_work=1).stopped_at
        return clock.now

    worked = tracer.run("tree", **WIND)._worked
    assert 7 < seconds_searched(1) < 9
    assert 3 < seconds_searched(1 / 5) < 5


def test_a_figure_that_cannot_be_read_is_named():
    with pytest.raises(tracer.InputError, match=r"node1\.impurity"):
        tracer.match(tracer.run("tree", **WIND), {"node1.impurity": "high"})


def test_a_check_says_when_another_convention_fits_unless_the_problem_rules_it_out():
    answers = {"node1.impurity": f"{NATS:.3f}"}
    assert 'log_base = "e"' in str(tracer.check(tracer.run("tree", **WIND), answers))
    assert "another convention" not in str(tracer.check(tracer.run("tree", **WIND, log_base=2), answers))


def test_a_slip_in_three_decimals_is_not_put_down_to_rounding_to_one():
    trace = tracer.run("tree", classes=["Y", "N"], counts={"A": [[4, 1], [3, 4]], "B": [[5, 3], [2, 2]]})
    printed = {"node1.impurity": "0.980", "node1.feature1.remainder": "0.896", "node1.feature1.gain": "0.084"}
    assert not tracer.match(trace, printed).fits  # 5/12 × 0.722 + 7/12 × 0.985 is 0.876
