"""Convolution, and then pooling."""

from ..calculator import dot, total
from ..pieces import tenths


def convolution(random):
    channels, padding, how = random.choice([1, 2]), random.choice([0, 1]), random.choice(["max", "mean"])
    images = [[[random.randint(0, 255) / 100 for _ in range(3)] for _ in range(3)] for _ in range(channels)]
    kernels, [bias] = [[tenths(random, 2), tenths(random, 2)] for _ in images], tenths(random, 1)
    starts = (-1, 1) if padding else (0, 1)

    def work(pen, n, errs):
        def entry(top, left):
            cells = [(c, i, j) for c in range(channels) for i in (0, 1) for j in (0, 1) if min(top + i, left + j) >= 0]
            pixels = [n(images[c][top + i][left + j]) for c, i, j in cells]
            flip = errs("kernel-flipped")
            products = dot(pixels, [kernels[c][i ^ flip][j ^ flip] for c, i, j in cells])
            return products if errs("bias-forgotten") else products + bias * (channels if errs("bias-twice") else 1)

        upper, lower = pen("output", [[entry(top, left) for left in starts] for top in starts])
        takes_greatest = (how == "max") != errs("other-pooling")
        pen("pooled", [[max(upper + lower, key=float) if takes_greatest else total(upper + lower) / 4]])
        pen("parameters", 4 * channels + 1)

    layer = {"input": images, "kernel": [kernels], "bias": bias, "padding": padding, "stride": 1 + padding}
    return layer | {"pool": how}, work


METHODS = [convolution]
