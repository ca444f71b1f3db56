"""Counts how the marker does on the scripts of simulated students, both ways: marks lost, and marks given away."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import click

from .methods import METHODS
from .papers import each, is_calculated
from .scripts import EXTENTS, KINDS, Problem, Script


class Row(NamedTuple):
    """Counts the scripts of a kind that have an outcome and pass a test, among those with any of some outcomes."""

    heading: str
    title: str
    kind: str
    outcome: str
    among: tuple[str, ...]
    test: Callable[[Script], bool] = lambda _: True

    def counts(self, script):
        return script.kind == self.kind and script.outcome.name == self.outcome and self.test(script)

    def share(self, scripts):
        tried = [script for script in scripts if script.kind == self.kind and script.outcome.name in self.among]
        return sum(map(self.counts, tried)), len(tried)


def has_doubt(script):
    return script.outcome.is_doubted


def lacks_doubt(script):
    return not script.outcome.is_doubted


SOUND, JUDGED, PLANTED = ("kept", "lost"), ("accepted", "refused"), ("blamed alone", "misblamed")
ROWS = [
    Row("steady", "A steady three or four digits: lose a mark", "steady", "lost", SOUND),
    Row("two", "Two decimals: lose a mark", "two-decimals", "lost", SOUND),
    Row("changing", "Changing habits: lose a mark", "changing", "lost", SOUND),
    Row("no doubt", "Changing habits: lose one without a doubt", "changing", "lost", SOUND, lacks_doubt),
    Row("mistakes", "Usual mistakes: accepted", "mistakes", "accepted", JUDGED),
    Row("5% off", "Answers 5% off: accepted", "off", "accepted", JUDGED),
    Row("doubted", "Refused mistakes: get a doubt", "mistakes", "refused", ("refused",), has_doubt),
    Row("slips", "Planted slips: not blamed alone", "slips", "misblamed", PLANTED),
]


@click.command(help=__doc__)
@click.argument("methods", nargs=-1, type=click.Choice(list(METHODS)), metavar="[METHOD]...")
@click.option("--first", default=0, show_default=True, help="The first seed.")
@click.option("--count", default=20, show_default=True, help="How many problems of each method.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice(list(KINDS)), help="Only these scripts.")
@click.option("--extent", "extents", multiple=True, type=click.Choice(EXTENTS), help="Only so much handed in.")
@click.option("--misses", is_flag=True, help="List each script that a row counts.")
@click.option("--python", is_flag=True, help="List them, each with a line of Python that marks it again.")
def main(methods, first, count, kinds, extents, misses, python):
    kinds, extents, by_method = kinds or list(KINDS), extents or EXTENTS, defaultdict(list)
    for method in methods or METHODS:
        for seed in range(first, first + count):
            problem = Problem(method, seed)
            scripts = [Script(problem, kind, extent) for kind in kinds for extent in extents]
            for script in (script for script in scripts if script.outcome):
                by_method[method].append(script)
                if (misses or python) and any(row.counts(script) for row in ROWS):
                    click.echo(described(script) + (f"\n    {as_python(script)}" if python else ""))
            vars(problem).pop("trace", None)  # thousands of them would fill the memory
    rows = [row for row in ROWS if row.kind in kinds]
    scripts = [script for each in by_method.values() for script in each]
    print_by_method(rows, by_method)
    print_by_row(rows, scripts, extents)
    print_set_apart(scripts, kinds)


def described(script):
    problem, outcome = script.problem, script.outcome
    answers = "; ".join(
        f"{answer.id} = {answer.typed}, true {briefly(problem.true.get(answer.id, 'none'))}"
        for answer in outcome.answers[:3]
    )
    again = f"{problem.method} --first {problem.seed} --count 1 --kind {script.kind} --extent {script.extent}"
    verdict = outcome.name + (" with a doubt" if outcome.answers and outcome.is_doubted else "")
    return " | ".join(filter(None, [again, str(script.habit), script.mistake, verdict, answers]))


def briefly(value):
    return each(lambda x: float(f"{x:.6g}"), value) if is_calculated(value) else value


def as_python(script):
    problem = script.problem
    return f"tracer.check(tracer.run({problem.method!r}, **{problem.settings}), {script.handed_in})"


def print_by_method(rows, by_method):
    click.echo(f"\n{'':14}" + "".join(f"{row.heading:>10}" for row in rows))
    for method, scripts in by_method.items():
        click.echo(f"{method:14}" + "".join("{}/{}".format(*row.share(scripts)).rjust(10) for row in rows))


def print_by_row(rows, scripts, extents):
    columns = {extent: [script for script in scripts if script.extent == extent] for extent in extents}
    columns["all"] = scripts
    click.echo(f"\n{'':43}" + "".join(f"{heading:>18}" for heading in columns))
    for row in rows:
        shares = (row.share(column) for column in columns.values())
        click.echo(f"{row.title:43}" + "".join(f"{n}/{of} {n / (of or 1):6.1%}".rjust(18) for n, of in shares))


def print_set_apart(scripts, kinds):
    click.echo(f"\n{'Set apart':14}{'started again':>15}{'true digits':>15}{'another route':>15}")
    for kind in kinds:
        own = [script for script in scripts if script.kind == kind]
        outcomes = [script.outcome.name for script in own]
        counts = [sum(script.started_again for script in own), *map(outcomes.count, ("true digits", "another route"))]
        click.echo(f"{kind:14}" + "".join(f"{count:15}" for count in counts))


main(prog_name="tools/count-marks")
