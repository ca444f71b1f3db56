"""The values and notes of logistic regression, and what to ask."""

from dataclasses import replace

from tracer.authoring import Caveat, Kind, Value
from tracer.methods.logistic.options import LogisticOptions
from tracer.methods.shared import linear
from tracer.methods.shared.linear import costs, descent

VALUES = [
    Value("epochE.rowI.probability", Kind.NUMBER, "the probability of the positive class for row I in epoch E"),
    *descent.VALUES,
    Value("epochE.scores", Kind.VECTOR, "every row’s score before Newton step E"),
    Value("epochE.probabilities", Kind.VECTOR, "every row’s probability before Newton step E"),
    Value("epochE.gradient", Kind.VECTOR, "the gradient of the summed loss before Newton step E, the bias first"),
    Value("epochE.hessian", Kind.MATRIX, "the Hessian of the summed loss before Newton step E"),
    Value("epochE.step", Kind.VECTOR, "the Hessian’s inverse times the gradient, in Newton step E"),
    Value("epochs", Kind.COUNT, "how many Newton steps are taken"),
    Value("converged", Kind.TRUTH, "whether Newton’s method reaches the optimum"),
    Value("loss", Kind.NUMBER, "the cost over all the rows"),
    Value("rowI.probability", Kind.NUMBER, "the probability of the positive class for row I"),
    Value("rowI.error", Kind.NUMBER, "row I’s label less its probability, at given weights"),
    Value("rowI.loss", Kind.NUMBER, "the loss of row I, at given weights"),
    *costs.VALUES,
    Value("queryQ.probability", Kind.NUMBER, "the probability of the positive class for query Q"),
    *linear.VALUES,
]
NOTES = [
    Caveat("no-finite-optimum", is_a="outcome"),
    Caveat("weights-not-unique"),
    Caveat("newton-stalled"),
    descent.COST_ROSE,
]


def declared(options: LogisticOptions) -> list[Value]:
    """Newton's method counts its steps under the epochs' ids."""
    turn = "Newton step E" if options.solver == "newton" else "epoch E"
    return [replace(value, meaning=value.meaning.replace("epoch E", turn)) for value in VALUES]


def asked(options: LogisticOptions) -> list[str]:
    queries = ["queryQ.probability", "queryQ.class"]
    if options.solver == "newton":
        return ["epoch1.gradient", "epoch1.hessian", "epoch1.weights", *queries]
    return descent.asked(options, "score", "probability") + queries * options.is_by_hand
