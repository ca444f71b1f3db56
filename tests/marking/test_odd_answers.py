"""Whatever readable answers a student gives, marking ends in verdicts. TRACER_SEEDS sets how many problems."""

import os
from random import Random

import pytest
from random_problems import GENERATORS, random_problem

import tracer
from tracer.exam.versions.exam_key import ExamKey

SEEDS = int(os.environ.get("TRACER_SEEDS", "1"))


def odd(value, random):
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        if all(type(entry) is int for entry in value) and random.random() < 0.5:
            return random.choice(["()", "1", "1, 2", "2, 3, 4"])
        filler = random.choice([None, 0, -1])
        return [odd(entry, random) if filler is None or isinstance(entry, tuple) else filler for entry in value]
    return random.choice([0, 1, -1, 2, 99, "0.5", "-0.001", "1e30", "sqrt(2)", "ln(2)", "sigmoid(1)"])


@pytest.mark.sweep(every=4)
@pytest.mark.filterwarnings("ignore::tracer.InputWarning")
@pytest.mark.parametrize("method", GENERATORS)
def test_odd_answers_are_marked(method):
    marked = 0
    for seed in range(SEEDS):
        random = Random(seed)
        try:
            trace = tracer.run(**random_problem(method, seed))
        except tracer.InputError:
            continue
        ids = list(trace)[:60]
        ExamKey(trace._worked.problem, dict.fromkeys(ids, 1)).slips  # noqa: B018 (every usual mistake is made)
        for _ in range(3):
            answers = {id: odd(trace[id], random) for id in random.sample(ids, min(len(ids), 3))}
            assert tracer.check(trace, answers).keys() == answers.keys(), (seed, answers)
            marked += 1
    assert marked
