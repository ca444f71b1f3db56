"""How students get convolution wrong."""

from collections.abc import Iterator
from functools import partial

from tracer.authoring import Claim, Expr, Mistake, Moment, maximum, mean, number
from tracer.core.arrays import Quantity
from tracer.core.expr import Named
from tracer.methods.convolution.options import ConvolutionOptions

MOST_CHANNELS = 3  # that are each tried as the forgotten one


def _bias_forgotten(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "entry":
        yield moment.redone(bias=lambda _: 0)


def _channel_forgotten(moment: Moment) -> Iterator[Quantity]:
    """Any one of them, or all but the first."""
    if moment.name != "entry" or (working := moment.working) is None:
        return
    channels = {leaf.at.get("channel", 0) for leaf in working.leaves() if isinstance(leaf, Named)} - {0}

    def without(forgotten: set[int]) -> Expr:
        return working.replace(lambda x: number(0) if isinstance(x, Named) and x.at.get("channel") in forgotten else x)

    yield from (without({channel}) for channel in sorted(channels)[:MOST_CHANNELS])
    if len(channels) > 2:
        yield without(channels - {1})


def _other_pooling(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "pool" and moment.working is not None and moment.is_calculated:
        window = [leaf for leaf in moment.working.leaves() if isinstance(leaf, Named)]
        yield mean(window) if moment.options.pool == "max" else maximum(*window)


def _is_size(moment: Moment) -> bool:
    return moment.name.endswith(("_height", "_width"))


def _first_window_uncounted(moment: Moment) -> Iterator[Quantity]:
    if _is_size(moment):
        yield number(moment.value) - 1


def _padded_on_one_side(moment: Moment) -> Iterator[Quantity]:
    if _is_size(moment):
        yield moment.redone(padding=lambda p: (number(p) / 2).value)


def _biases_uncounted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "parameters" and moment.working is not None and moment.is_calculated:
        each, filters = moment.working.args
        if each.op == "add":
            yield number(moment.value) - filters


def _channels_uncounted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "parameters":
        yield moment.redone(channels=lambda _: 1)


_IN_SIZES = [
    Mistake("first-window-uncounted", _first_window_uncounted),
    Mistake("padded-on-one-side", _padded_on_one_side),
]
_OTHERS = [
    Mistake("kernel-flipped", options=[{"flip": True}]),
    Mistake("flip-forgotten", options=[{"flip": False}]),
    Mistake("padding-forgotten", options=[{"padding": None}]),
    Mistake("stride-forgotten", options=[{"stride": None}]),
    Mistake("dilation-forgotten", options=[{"dilation": None}]),
    Mistake("bias-forgotten", _bias_forgotten),
    Mistake("channel-forgotten", _channel_forgotten),
    Mistake("other-pooling", _other_pooling),
    Mistake("biases-uncounted", _biases_uncounted),
    Mistake("channels-uncounted", _channels_uncounted),
]


def mistakes(options: ConvolutionOptions) -> list[Mistake]:
    """With numbers to work on, nothing rests on the sizes, so a mistake in one is only recognised."""
    recognised = [Mistake(each.code, test=partial(_gives, each)) for each in _IN_SIZES]
    evenly = [Mistake("padded-evenly", options=[{"padding": "half"}])] if options.padding == "same" else []
    return [*_OTHERS, *evenly, *(_IN_SIZES if options.input is None else recognised)]


def _gives(mistake: Mistake, moment: Moment, claim: Claim) -> bool:
    return claim.value in mistake.ways(moment)
