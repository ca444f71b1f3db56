from dataclasses import dataclass
from fractions import Fraction

from tracer.core.expr import number, sigmoid
from tracer.core.sheet import Event, Listeners, Sheet, rounding
from tracer.problem import read_problem, work
from tracer.problem.features import prepare


@dataclass(frozen=True)
class ThingCounted(Event):
    count: int


def carried(example, **replaced):
    """An example's values, when some are replaced as a student's would be."""
    problem = read_problem(example)
    sheet = Sheet(carry=lambda id, value: replaced.get(id.replace(".", "_"), value), visits_kept=200)
    problem.method.work(sheet, prepare(sheet, problem.data), problem.options)
    return {id: step.result.value for id, step in sheet.record.steps.items()}


def count_epochs(sheet, epochs):
    count = number(0)
    for epoch in sheet.rounds(epochs, "epoch"):
        with sheet.at(epoch=epoch):
            for row in (1, 2):
                with sheet.at(row=row):
                    count = sheet.let("count", count + 1)
                    sheet.emit(ThingCounted(count.value))
            sheet.keep(count=count)
    return sheet.record


def test_places_give_ids_to_values_and_events():
    record = count_epochs(Sheet(visits_kept=2), 1)
    assert list(record.steps) == ["epoch1.row1.count", "epoch1.row2.count", "epoch1.count"]
    assert (record.events[1].kind, record.events[1].at) == ("thing_counted", {"epoch": 1, "row": 2})
    assert not record.abridged


def test_a_long_run_keeps_little_but_streams_everything():
    heard = []
    sheet = Sheet(visits_kept=4, listeners=Listeners(heard.append), wanted="epoch777.row1.count")
    record = count_epochs(sheet, 2001)
    assert record.abridged
    assert len(record.steps) < 150
    assert record.steps["epoch2001.count"].result.value == 4002
    assert record.wanted.result.value == 1553
    assert [event.count for event in heard] == list(range(1, 4003))


def test_a_carried_number_reaches_later_values():
    values = carried("centroid", centroid_pos=(3, 7))
    assert values["w"] == (-3, Fraction(11, 3))
    assert values["midpoint"] == (Fraction(9, 2), Fraction(31, 6))


def test_a_carried_score_takes_the_other_branch():
    values = carried("perceptron", epoch1_row1_score=1)  # row 1 is (4, 2), and negative
    assert (values["epoch1.row1.mistake"], values["epoch1.row1.w"], values["epoch1.row1.b"]) == (True, (-4, -2), -1)
    assert values["epoch1.row2.score"] == -4 * 5 - 2 * 9 - 1


def test_a_carried_decision_takes_the_other_branch():
    assert carried("perceptron", epoch1_row2_mistake=False)["epoch1.row2.w"] == (0, 0)
    assert carried("knn", query1_neighbors=(1, 3, 2))["query1.class"] == "No"


def test_rounding_is_carried_on_and_leaves_decisions_alone():
    sheet = Sheet(carry=rounding(2))
    third = sheet.let("third", number(1) / 3)
    assert sheet.let("whole", 3 * third).value == Fraction(99, 100)
    assert sheet.decide("mistake", True) is True


def test_going_approximate_is_noted_once():
    sheet = Sheet()
    for x in range(3):
        with sheet.at(query=x + 1):
            sheet.let("out", sigmoid(number(x)))
    assert [(remark.code, remark.at) for remark in sheet.record.remarks] == [("approximate", {"query": 2})]


def test_an_event_that_is_emitted_twice_keeps_each_place():
    sheet, event = Sheet(), ThingCounted(3)
    sheet.emit(event)
    with sheet.at(row=2):
        sheet.emit(event)
    assert [(dict(each.at), each.count) for each in sheet.record.events] == [({}, 3), ({"row": 2}, 3)]


def test_a_listener_hears_the_rows_that_the_record_lets_go():
    heard = []
    work(read_problem("lms", {"options": {"epochs": 150, "rate": 0.001}}), Listeners(heard.append))
    rows = len(read_problem("lms").data.rows)
    assert sum(event.kind == "error_measured" for event in heard) == 150 * rows > 200
    assert sum(event.kind == "weight_updated" for event in heard) == 150 * rows
