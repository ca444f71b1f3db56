"""`check_method` passes the built-in methods, and finds what is wrong with faulty ones."""

import random

import pytest

import tracer
from tracer.authoring import Caveat, Data, Kind, MethodError, Mistake, Value, number, registry

# A shorter run than the example of the method's own name, or one that has something to vary.
PROBLEMS = {"logistic": "logistic-gradient"}
VARY = {"calculation": {"given": {"prior": [0.01, 0.02, 0.05]}}}


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("name", registry.methods())
def test_a_built_in_method_passes(name, monkeypatch):
    monkeypatch.setattr(
        "tracer.render.output.document.html_to_pdf", lambda *_, **__: b""
    )  # other tests lay out every example
    assert tracer.check_method(name, PROBLEMS.get(name), vary=VARY.get(name)) is None


VALUES = [Value("a", Kind.NUMBER, "a number"), Value("b", Kind.NUMBER, "twice that")]


def doubling(sheet, *_):
    sheet.let("b", 2 * sheet.let("a", number(3) + 1))


def declared(work=doubling, **changes):
    return tracer.method("faulty", **{"data": Data.NONE, "example": "", "values": VALUES, **changes})(work)


def test_the_smallest_method_passes():
    assert tracer.check_method(declared()) is None


def named_twice(sheet, *_):
    doubling(sheet)
    sheet.let("a", number(5))


def by_chance(sheet, *_):
    sheet.let("b", 2 * sheet.let("a", number(random.randrange(10**9))))


def noting(sheet, *_):
    doubling(sheet)
    sheet.note("odd")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"values": VALUES[:1]}, 'Add Value\\("b"'),
        ({"values": [VALUES[0], Value("b", Kind.VECTOR, "twice that")]}, "Kind.VECTOR is a vector"),
        ({"values": [VALUES[0], Value("b", Kind.COUNT, "twice that")]}, "sheet.decide"),
        ({"values": [VALUES[0], Value("b", Kind.NUMBER, "twice that", symbol=r"\nosuch")]}, "symbol of b"),
        ({"values": [VALUES[0], Value("b", Kind.NUMBER, "twice that", accepts=lambda *_: True)]}, "blames nothing"),
        ({"work": named_twice}, "a is named twice"),
        ({"work": by_chance}, "two results"),
        ({"work": noting}, 'Add Caveat\\("odd"'),
        ({"work": noting, "notes": [Caveat("odd")]}, "no wording"),
        ({"mistakes": [Mistake("halved", lambda moment: [moment.value / 2])]}, "no wording"),
        ({"mistakes": [Mistake("paired", lambda _: [(1, 2)], did="gave two")]}, "another shape"),
        ({"effort": ["rounds"]}, "rounds is asked, or measures effort"),
        ({"draw": lambda *_: None, "degenerate": lambda _: ["always"]}, "no exam can be made"),
        ({"example": None}, "no `example`"),
    ],
)
def test_a_fault_is_found(changes, said):
    with pytest.raises(MethodError, match=said):
        tracer.check_method(declared(**changes))


@pytest.mark.parametrize("error", [KeyError, IndexError, ValueError, TypeError])
def test_a_bug_that_only_a_wrong_answer_reaches_is_not_swallowed(error):
    def work(sheet, *_):
        if (a := sheet.let("a", number(3) + 1)) != 4:
            raise error("the author's")
        sheet.let("b", 2 * a)

    method = declared(work)
    with pytest.raises(error, match="the author's"):
        tracer.check(tracer.run("faulty"), {"a": 5, "b": 10})
    with pytest.raises(error, match="the author's"):
        tracer.check_method(method)
