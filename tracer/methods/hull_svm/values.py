"""The values of the hull method, and what to ask."""

from tracer.authoring import Kind, Value
from tracer.methods.shared import linear
from tracer.methods.shared.linear import margins

VALUES = [
    Value("hull.pos", Kind.ROWS, "the rows at the corners of the positive hull, ascending"),
    Value("hull.neg", Kind.ROWS, "the rows at the corners of the negative hull, ascending"),
    Value("edgeN.normal", Kind.VECTOR, "the outward normal of the Nth hull edge, with edges sorted by their rows"),
    Value("edgeN.offset", Kind.NUMBER, "the constant in that edge's equation"),
    Value("edgeN.clearance", Kind.NUMBER, "the least value of that edge's function over the other class"),
    Value("edgeN.margin", Kind.NUMBER, "the distance from that edge to the other class, if it is a candidate"),
    Value("candidates", Kind.ROW_SETS, "the hull edges or faces that have the other class wholly beyond them"),
    Value("rejected", Kind.ROW_SETS, "the other hull edges"),
    Value("candidate_margins", Kind.LIST, "the margin of each candidate, in ascending order of their rows"),
    *margins.VALUES,
    Value("gap", Kind.VECTOR, "the vector between the closest points"),
    *linear.VALUES,
]
ASKED = ["hull.pos", "hull.neg", "candidates", "candidate_margins", "w", "b", "margin", "queryQ.class"]
