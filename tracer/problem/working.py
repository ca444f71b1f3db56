"""Works a problem on a sheet."""

from tracer.core.errors import InputError, MethodError, located
from tracer.core.numbers import DIGIT_BUDGET, UndefinedError
from tracer.core.sheet import Listeners, Record, Sheet, Step
from tracer.problem.features import prepare
from tracer.problem.problem import Problem

VISITS_KEPT = {"brief": 200, "normal": 200, "full": 2000}


def work(problem: Problem, listeners: Listeners | None = None, wanted: str | None = None) -> Record:
    """Run the problem's method. The step with the id `wanted` is kept, however long the run."""
    places = problem.options.round_steps
    kept = VISITS_KEPT[problem.spec.display.detail]
    sheet = Sheet(places=places, listeners=listeners, visits_kept=kept, wanted=wanted)

    with located(problem.source):
        try:
            problem.method.work(sheet, prepare(sheet, problem.data), problem.options)
        except OverflowError:
            if sheet.record.round not in sheet.place:
                fault = f"the numbers grow past {DIGIT_BUDGET} digits. Use smaller data, or a gentler formula."
                raise InputError(fault, *_where(sheet)) from None
            sheet.note("diverged")
        except UndefinedError as error:
            mend = "Change that point or the formula." if places is None else "Raise round_steps, or change the data."
            raise InputError(f"the working {error}. {mend}", *_where(sheet)) from None
        _check_declared(problem, sheet.record)
    return sheet.record


def _check_declared(problem: Problem, record: Record) -> None:
    for step in {(*step.result.at, step.result.name): step for step in record.steps.values()}.values():
        kind = problem.values(step.result.at, step.result.name).kind
        if kind.is_calculated != (step.working is not None) or not kind.holds(step.result.value):
            how = "sheet.let" if kind.is_calculated else "sheet.decide"
            raise MethodError(f"{step.result.id} is {step.result.value}, but a {kind} is {kind.about}, from {how}.")
    for remark in record.remarks:
        if remark.code not in problem.method.caveats:
            raise MethodError(f'a note is made but not declared. Add Caveat("{remark.code}", …) to `notes`.')


def replayed(problem: Problem, id: str) -> Step | None:
    """A step that a long run let go of."""
    return work(problem, wanted=id).wanted


def _where(sheet: Sheet) -> list[str]:
    return [f"{key} {count}" for key, count in sheet.place.items()]
