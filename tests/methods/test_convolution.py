import math
from itertools import product
from random import Random

import numpy as np
import pytest
from methods.samples import codes, exact, prose
from numpy.lib.stride_tricks import sliding_window_view
from scipy import signal

import tracer

IMAGE = [[3, 1, 0], [0, 1, 2], [2, 0, 1]]
KERNEL = [[2, 0], [-1, 1]]  # on that image, by hand: [[7, 3], [-2, 3]]


def marked(trace, answers):
    return [(answer.verdict, *answer.mistakes) for answer in tracer.check(trace, answers).answers]


@pytest.mark.parametrize("seed", range(20))
def test_a_layer_agrees_with_scipy(seed):
    random, rng = Random(seed), np.random.default_rng(seed)
    channels, filters, flip = random.randint(1, 3), random.randint(2, 3), seed % 2 == 1
    spans = [(1, 3), (1, 2), (0, 2), (1, 2)]
    size, stride, padding, dilation = ([random.randint(*span) for _ in "hw"] for span in spans)
    image, kernels = rng.integers(-5, 6, (channels, 7, 8)), rng.integers(-3, 4, (filters, channels, *size))
    biases, how = rng.integers(-3, 4, filters), random.choice(["max", "mean"])
    settings = {"stride": stride, "padding": padding, "dilation": dilation, "flip": flip, "activation": "relu"}
    trace = tracer.run("convolution", input=image, kernel=kernels, bias=biases, pool=how, pool_stride=1, **settings)

    padded = np.pad(image, [(0, 0), *zip(padding, padding)])
    for f, (kernel, bias) in enumerate(zip(kernels, biases), start=1):
        spread = np.zeros((channels, *(d * (k - 1) + 1 for d, k in zip(dilation, size))), int)
        spread[:, :: dilation[0], :: dilation[1]] = kernel
        slide = signal.convolve2d if flip else signal.correlate2d
        output = sum(slide(x, k, mode="valid") for x, k in zip(padded, spread))[:: stride[0], :: stride[1]] + bias
        pooled = getattr(sliding_window_view(np.maximum(output, 0), (2, 2)), how)(axis=(2, 3))
        assert np.array_equal(np.array(trace[f"filter{f}.output"], float), output)
        assert np.array_equal(np.array(trace[f"filter{f}.pooled"], float), pooled)
    sizes = [trace[f"{result}_{side}"] for result in ("output", "pooled") for side in ("height", "width")]
    assert (sizes, trace["parameters"]) == ([*output.shape, *pooled.shape], kernels.size + filters)


@pytest.mark.parametrize("padding", ["valid", "same", "full"])
def test_a_signal_agrees_with_numpy(padding):
    trace = tracer.run("convolution", input=[1, 4, 2, 0, 3], kernel=[2, 0, -1], flip=True, padding=padding)
    assert trace["output"] == (tuple(np.convolve([1, 4, 2, 0, 3], [2, 0, -1], padding)),)


@pytest.mark.parametrize(("size", "stride", "dilation"), list(product([1, 2, 3, 4], [1, 2, 3], [1, 2])))
def test_same_padding_follows_tensorflows_rule(size, stride, dilation):
    rng = np.random.default_rng(size)
    image, kernel = rng.integers(1, 9, (5, 6)), rng.integers(1, 5, (size, size))
    spread = np.zeros((dilation * (size - 1) + 1,) * 2, int)
    spread[::dilation, ::dilation] = kernel
    lengths = [math.ceil(n / stride) for n in image.shape]
    totals = [max((out - 1) * stride + len(spread) - n, 0) for out, n in zip(lengths, image.shape)]
    padded = np.pad(image, [(total // 2, total - total // 2) for total in totals])
    trace = tracer.run("convolution", input=image, kernel=kernel, stride=stride, dilation=dilation, padding="same")
    assert np.array_equal(trace["output"], signal.correlate2d(padded, spread, mode="valid")[::stride, ::stride])
    assert [trace["output_height"], trace["output_width"]] == lengths


def test_half_padding_is_even_and_is_a_named_mistake_for_same():
    signal_of_four = {"input": [1, 2, 3, 4], "kernel": [1, 1, 1], "stride": 2}
    assert tracer.run("convolution", padding="half", **signal_of_four)["output"] == ((3, 9),)
    same = tracer.run("convolution", padding="same", **signal_of_four)
    assert same["output"] == ((6, 7),)
    assert marked(same, {"output": "[[3, 9]]"}) == [("wrong", "padded-evenly")]


def test_matrices_on_one_channel_are_several_filters():
    trace = tracer.run("convolution", input=IMAGE, kernel=[KERNEL, [[1, 0], [0, 0]]])
    assert (trace["filter1.output"], trace["filter2.output"]) == (((7, 3), (-2, 3)), ((3, 1), (0, 1)))
    assert trace["parameters"] == 8


def test_pooling_alone_leaves_out_what_hangs_over():
    trace = tracer.run("convolution", input=[IMAGE, np.negative(IMAGE)], pool="mean")
    assert (trace["channel1.pooled"], trace["channel2.pooled"]) == exact([[["5/4"]], [["-5/4"]]])
    assert (trace["parameters"], codes(trace)) == (0, {"edge-unused"})


@pytest.mark.parametrize(("bias", "notes"), [(1, set()), (2, {"nothing-negative"})])
def test_a_relu_with_nothing_to_drop_is_noted(bias, notes):
    assert codes(tracer.run("convolution", input=IMAGE, kernel=KERNEL, bias=bias, activation="relu")) == notes


def test_the_sizes_of_alexnets_first_layer():
    layer = {"input_size": "227 × 227 × 3", "kernel_size": 11, "stride": 4, "filters": 96}
    trace = tracer.run("convolution", **layer, pool="max", pool_size=3, pool_stride=2)
    assert [trace[id] for id in ("output_height", "output_channels", "pooled_width")] == [55, 96, 27]
    assert (trace["parameters"], tracer.run("convolution", **layer, bias=False)["parameters"]) == (34_944, 34_848)
    assert marked(trace, {"output_width": 54, "pooled_width": 26}) == [
        ("wrong", "first-window-uncounted"),
        ("follows",),
    ]
    assert marked(trace, {"parameters": 11_712}) == [("wrong", "channels-uncounted")]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "there is no input"),
        ({"input": IMAGE}, "nothing to do"),
        ({"input": KERNEL, "kernel": IMAGE}, "the kernel is 3 × 3, which doesn't fit in the input of 2 × 2"),
        ({"input": IMAGE, "kernel": KERNEL, "dilation": 3}, "dilated, the kernel is 4 × 4"),
        ({"input_size": 4, "kernel_size": 7, "padding": 1}, "padded input of 6 × 6"),
        ({"input": IMAGE, "kernel": KERNEL, "pool": "max", "pool_size": 3}, "the 2 × 2 entries to pool"),
        ({"input": [IMAGE, IMAGE], "kernel": KERNEL}, "2 channels, but a filter has 1"),
        ({"input": [[1, 2], [3]], "pool": "max"}, "differ in size"),
        ({"input": 3, "pool": "max"}, "isn't a matrix"),
        ({"input": IMAGE, "kernel": KERNEL, "bias": [1, 2]}, "doesn't fit 1 filter"),
        ({"input": IMAGE, "kernel": KERNEL, "stride": 0}, "whole number from 1"),
        ({"input": IMAGE, "kernel": KERNEL, "padding": 9000}, "the limit is"),
        ({"input": IMAGE, "kernel": KERNEL, "pool_size": 2}, "nothing is pooled"),
        ({"input": IMAGE, "pool": "max", "stride": 2}, "use `pool_stride`"),
        ({"input": IMAGE, "kernel_size": 2}, "for sizes alone"),
    ],
)
def test_a_layer_that_does_not_fit_is_refused(options, said):
    with pytest.raises(tracer.InputError, match=said):
        tracer.run("convolution", **options)


@pytest.mark.parametrize(
    ("options", "output", "pooled", "code"),
    [
        ({}, "[[4, 5], [-1, 1]]", "5", "kernel-flipped"),
        ({"flip": True}, "[[7, 3], [-2, 3]]", "7", "flip-forgotten"),
        ({"bias": 2}, "[7 3; -2 3]", "7", "bias-forgotten"),
        ({"padding": 1}, "[[7, 3], [-2, 3]]", "[[7]]", "padding-forgotten"),
        ({"input": [IMAGE, IMAGE], "kernel": [KERNEL, [[1, 1], [1, 1]]]}, "7, 3; -2, 3", "7", "channel-forgotten"),
    ],
)
def test_a_usual_mistake_is_named_and_charged_once(options, output, pooled, code):
    trace = tracer.run("convolution", **{"input": IMAGE, "kernel": KERNEL, "pool": "max"} | options)
    (verdict, *named), (later, *_) = marked(trace, {"output": output, "pooled": pooled})
    assert (verdict, code in named, later) == ("wrong", True, "follows")


def test_one_entry_may_be_asked():
    trace = tracer.run("convolution", input=IMAGE, kernel=KERNEL)
    assert marked(trace, {"row2.column1.entry": -2}) == [("correct",)]


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"input": [[1, 2, 3]], "kernel": KERNEL, "padding": [1, 1]}, "one filter of size 2 × 2"),
        ({"input_size": [1, 8, 2], "kernel_size": [3, 3], "padding": "same"}, "The output is 1 × 8 × 1"),
        ({"input": [1, 2, 3], "kernel": [1, 2], "padding": 1}, "zeros at both ends of the input"),
        ({"input": IMAGE, "kernel": KERNEL, "padding": [1, 0]}, "zeros above and below the input"),
        ({"input_size": [8, 8, 3], "kernel_size": 3}, "the input’s height and width don’t matter"),
    ],
)
def test_the_prose_claims_only_what_is_so(options, sentence):
    assert sentence in prose(tracer.run("convolution", **options))
