"""Whatever is printed for a value is right when it is typed back."""

import re

import pytest
from examples import loaded

import tracer
from tracer.problem import example, example_names
from tracer.render.page.walkthrough import Walkthrough
from tracer.render.typeset import to_latex, to_text

MOST_VALUES = 150  # of a long run
LOOKS = [{}, {"numbers": "decimals", "decimals": 1}]


def worked(name, look):
    table = example(name)
    if table.get("options", {}).get("epochs", 0) > 3:
        table["options"]["epochs"] = 3
    settings = {**table, **table.pop("data", {}), **table.pop("options", {}), **table.pop("display", {}), **look}
    return tracer.run(**{key: value for key, value in settings.items() if key not in ("data", "options", "display")})


@pytest.mark.sweep(every=7)
@pytest.mark.parametrize("look", LOOKS, ids=["usual", "one decimal"])
@pytest.mark.parametrize("name", example_names())
def test_every_printed_result(name, look):
    trace = worked(name, look)
    walkthrough = Walkthrough(trace._worked, "text")
    pen, steps = walkthrough.context["pen"], list(trace._worked.record.steps.items())[:MOST_VALUES]
    # A matrix with dots in it isn't printed whole.
    results = {id: step.result for id, step in steps if step.working is not None and "⋯" not in pen.label(step.result)}
    decided = {
        id: re.sub(r"[()]", "", str(step.result.value))
        if type(step.result.value) is not tuple
        else str(step.result.value)
        for id, step in steps
        if step.working is None
    }
    forms = (
        lambda result: pen.label(result),
        lambda result: to_text(pen.chain(result, formula=False, numbers=False).node),
        lambda result: to_latex(pen.tex("#0", result).node),
        lambda result: pen.cell(result).striptags(),
    )
    equations = {
        id: to_text(pen.tex("#0 = 0", pen.linear(list(result)[1:], result[0])).node)
        for id, result in results.items()
        if result.name == "boundary"
    }
    for form in forms:
        answers = {id: form(result) for id, result in results.items()} | decided | equations
        assert [(a.id, a.typed, a.reason) for a in tracer.check(trace, answers).answers if a.verdict != "correct"] == []


@pytest.mark.parametrize("name", [name for name in example_names() if example(name)["method"] != "network"])
def test_the_boxed_boundary(name):
    trace = loaded(name)
    box = " ".join(str(trace).rpartition("\nAnswer\n")[2].split())
    if (
        "w" in trace
        and "pocket.w" not in trace
        and (found := re.search(r"boundary is (?:at )?(.*? [=≈] .*?), with", box))
    ):
        assert tracer.check(trace, {"boundary": found[1]})["boundary"].verdict == "correct", found[1]
    else:
        pytest.skip("no flat boundary is boxed")
