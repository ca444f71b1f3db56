"""Random problems for convolution and pooling."""


def convolution(draw):
    rng = draw.rng
    height, width, channels, filters = rng.choice([1, 3, 4, 5]), rng.randint(4, 5), *rng.choices([1, 1, 2, 3], k=2)
    kernel = [min(height, rng.randint(1, 3)), rng.randint(2, 3)]

    def matrices(rows, columns):
        return [[draw.vector(columns) for _ in range(rows)] for _ in range(channels)]

    pooling = {"pool": rng.choice(["max", "mean"])} | draw.options(pool_stride=[1])
    if draw.chance(0.15):
        return {"input": matrices(height, width)} | pooling
    problem = draw.options(stride=[2, [1, 2]], padding=[1, 1, [0, 1], "full"]) | (pooling if draw.chance(0.3) else {})
    problem |= {"dilation": 2, "padding": 1} if draw.chance(0.15) else {}
    if draw.chance(0.2):
        sizes = {"input_size": [7 * height, 9 * width, channels], "kernel_size": kernel, "filters": 8 * filters}
        return problem | sizes | draw.options(bias=[False])
    problem |= {"input": matrices(height, width), "kernel": [matrices(*kernel) for _ in range(filters)]}
    problem |= {"round_steps": rng.randint(0, 2)} if draw.chance(0.1) else {}
    return problem | draw.options(bias=[draw.vector(filters)], flip=[True], activation=["relu"])


GENERATORS = {"convolution": convolution}
