"""Two results that agree in all of a float's digits still have their true difference."""

import mpmath
import pytest

import tracer


def entropy(*counts):
    return -sum(n * mpmath.log(mpmath.mpf(n) / sum(counts), 2) for n in counts) / sum(counts)


@pytest.mark.parametrize("n", [300, 2500, 25_000])
def test_the_gain_of_a_split_that_barely_tells_anything(n):
    branches = [[n, n + 1], [n - 1, n]]
    with mpmath.workdps(60):
        remainder = sum(sum(branch) * entropy(*branch) for branch in branches) / (4 * n)
        gain = float(entropy(2 * n - 1, 2 * n + 1) - remainder)
    trace = tracer.run("tree", counts={"A": branches})
    assert float(trace["node1.feature1.gain"]) == pytest.approx(gain, rel=1e-3, abs=0)
    assert "no-gain" not in [note.code for note in trace.notes]
    assert [tracer.check(trace, {"node1.feature1.gain": f"{x:.3e}"}).score for x in (gain, 3 * gain)] == [1, 0]


def test_a_gain_of_nothing_is_still_0():
    trace = tracer.run("tree", counts={"A": [[10_007, 20_011], [20_014, 40_022]]})
    assert (trace["node1.feature1.gain"].is_zero, "no-gain" in [note.code for note in trace.notes]) == (True, True)
