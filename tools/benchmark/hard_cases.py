"""What the sweep runs: each method with the options that bear on its cost, at the greatest size that it takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from samples import Sample, baskets, counts, measurements, symmetric

USUAL, GREATEST = Sample(500, 30), Sample(2000, 50)
PLANE = Sample(2000, 2)  # which is drawn
WORDS = Sample(2000, 50, words=10)
ROUNDED, Z_SCORES, IN_FULL = "round_steps = 4", 'standardise = "z-score"', 'detail = "full"'
FIVE_VALUES, THIRTY_VALUES = [0.01, 0.1, 1, 10, 100], [round(0.01 * 1.4**power, 3) for power in range(30)]


@dataclass(frozen=True)
class Case:
    method: str
    sample: Sample | None
    options: str = ""
    about: str = ""  # in place of options that are too long to show
    queries: int = 5
    data: str = ""
    display: str = ""
    target: int = 20  # times `centroid`

    def __str__(self) -> str:
        keys = ", ".join(filter(None, [self.options, self.data, self.display]))
        table = [str(self.sample or "None"), f"{self.queries} queries" * (self.queries > 5)]
        return f"`{self.method}` | {self.about or (keys and f'`{keys}`')} | {', '.join(filter(None, table))}"

    def write(self, path: Path) -> None:
        if self.sample:
            self.sample.write_problem(path, self.method, self.options, self.queries, self.data, self.display)
        else:
            path.write_text(f'method = "{self.method}"\noptions = {{ {self.options} }}\n', encoding="utf-8")


def cases() -> list[Case]:
    groups = [_usual(), _of_any_size(GREATEST), _geometry(), _neighbors(), _perceptrons(), _regressions(), _descents()]
    groups += [_networks(), _svms(), _trees(), _boosting(), _bayes(), _metrics(), _clusters(), _components()]
    groups += [_baskets(), _convolutions(), _calculations(), _longest_runs()]
    return sorted((case for group in groups for case in group), key=lambda case: case.method)


def _usual() -> Iterator[Case]:
    """Short of the limits, where the target is stricter."""
    case = partial(Case, target=6)
    yield from (replace(each, target=6) for each in _of_any_size(USUAL))
    for method in ("adaboost", "pca"):
        yield case(method, USUAL)
    yield case("k-means", USUAL, "start_rows = [1, 2, 3]")
    for options in ("", "C = 1", "C = 100", "nu = 0.5", 'C = 1, kernel = "rbf", gamma = 0.03', 'kernel = "rbf"'):
        yield case("svm", USUAL, options)
    for sample in (Sample(100, 5), USUAL):
        for margin in ("", ", C = 1"):
            yield case("svm", sample, f'kernel = "polynomial", degree = 3, coef0 = 1{margin}')
    for folds in ("", ", folds = 5"):
        yield case("svm", USUAL, f"C = [0.1, 1, 10]{folds}")
        yield case("ridge", USUAL, f"lambda = {FIVE_VALUES}{folds}")
        yield case("lasso", USUAL, f"lambda = {FIVE_VALUES}{folds}")
        yield case("knn", USUAL, f"k = [1, 3, 5, 7, 9]{folds}")
    for method, options in (("svm", "C = 1"), ("ridge", ""), ("fisher", ""), ("knn", ""), ("perceptron", "")):
        yield case(method, USUAL, options, data=Z_SCORES)
    yield case("perceptron", USUAL, 'form = "dual"')


def _of_any_size(sample: Sample) -> Iterator[Case]:
    many_classes, numbers = replace(sample, classes=20), replace(sample, classes=0)
    for method in ("least-squares", "ridge", "lasso", "fisher", "naive-bayes", "tree"):
        yield Case(method, sample)
    yield Case("boundary", sample, f"w = {[1] * sample.features}", "Given weights")
    for options in ("k = 5", 'metric = "cosine"', 'metric = "minkowski", p = 3', 'metric = "manhattan"'):
        yield Case("knn", sample, options, queries=sample.rows // 10)
    for options in ("", "pocket = true", 'form = "batch"', 'decay = "1/t"'):
        yield Case("perceptron", sample, options)
    yield Case("perceptron", many_classes, 'form = "multiclass"')
    yield Case("lms", sample, "rate = 0.001")
    for options in ("", 'solver = "newton"'):
        yield Case("logistic", sample, options)
    yield Case("network", sample, "layers = [{ units = 4 }, { units = 1 }]")
    for options in ('splits = "binary"', 'criterion = "gini"', "max_depth = 3"):
        yield Case("tree", many_classes, options)
    yield Case("tree", numbers, 'criterion = "squared-error"')


def _geometry() -> Iterator[Case]:
    """With `centroid` stand the keys that every method shares."""
    yield Case("centroid", GREATEST, ROUNDED, queries=200, display=IN_FULL)
    yield Case("centroid", GREATEST, data=Z_SCORES)
    yield Case("centroid", GREATEST, data='standardise = "min-max"')
    formulas = [f"sqrt(f{j}^2 + 1) * f{49 - j}" for j in range(50)]
    yield Case("centroid", GREATEST, about="`map` of 50 formulas with roots", data=f"map = {formulas}")
    yield Case("centroid", PLANE, queries=200)
    yield Case("centroid", Sample(2000, 3), queries=200)
    yield Case("boundary", replace(GREATEST, classes=20), f"w = {measurements(20, 50)}", "Weights for each class")
    formula = " + ".join(f"exp(f{j})" for j in range(50))
    yield Case("boundary", GREATEST, f'function = "{formula} - 75"', "A `function` of 50 exponentials")
    yield Case("boundary", PLANE, 'function = "sqrt(f0^2 + f1^2) - 1"')
    for sample in (PLANE, Sample(300, 3)):
        yield Case("hull-svm", sample)
        yield Case("hull-svm", replace(sample, shift=6))
    yield Case("hull-svm", Sample(300, 3, shift=6), ROUNDED)
    yield Case("fisher", GREATEST, f'threshold = "roc", {ROUNDED}')
    yield Case("fisher", GREATEST, 'threshold = "roc", scatter = "per-class"', data=Z_SCORES)
    yield Case("fisher", Sample(40, 50))


def _neighbors() -> Iterator[Case]:
    case = partial(Case, "knn", queries=200)
    yield case(GREATEST, f"k = 5, {ROUNDED}")
    yield case(GREATEST, 'k = 45, weights = "distance"')
    yield case(GREATEST, 'k = 2000, weights = "distance"')
    yield case(replace(GREATEST, classes=0), 'k = 45, regression = true, weights = "squared-distance"')
    yield case(replace(GREATEST, classes=2000), 'k = 5, metric = "chebyshev"')
    yield case(GREATEST, 'metric = "minkowski", p = 19.5')
    yield case(WORDS, 'k = 5, metric = "hamming", distance_ties = "all"')
    yield case(Sample(200, 50), 'k = 5, metric = "cosine"')
    yield case(Sample(2000, 1), f"k = 5, distances = {measurements(200, 2000, low=0.1)}", "Given `distances`")
    yield case(Sample(200, 2, classes=20), 'k = 15, regions = true, weights = "distance"')
    options = f'k = {list(range(1, 60, 2))}, weights = "distance"'
    yield Case("knn", Sample(500, 50), options, '30 values of `k`, `weights = "distance"`')


def _perceptrons() -> Iterator[Case]:
    case = partial(Case, "perceptron")
    yield case(GREATEST, f'rate = 0.1, dead_zone = 0.5, update = "error", {ROUNDED}')
    yield case(GREATEST, data=Z_SCORES, display=IN_FULL)
    yield case(GREATEST, f"visits = {list(range(1, 2001))}, pocket = true", "2,000 `visits`, `pocket = true`")
    yield case(GREATEST, "max_epochs = 0")
    yield case(Sample(500, 50), 'form = "dual", decay = "1/t"')
    yield case(Sample(500, 50), f'form = "dual", {ROUNDED}')
    yield case(replace(USUAL, classes=20), f'form = "multiclass", decay = "1/t", {ROUNDED}')
    yield case(PLANE, 'form = "batch", max_epochs = 1000')


def _regressions() -> Iterator[Case]:
    numbers, wide = replace(GREATEST, classes=0), Sample(40, 50, classes=0)
    yield Case("least-squares", GREATEST, f"margins = {measurements(2000, low=1)}", "Given `margins`")
    yield Case("least-squares", numbers, f"w = {measurements(50)}", "Given weights")
    for method in ("least-squares", "ridge", "lasso"):
        yield Case(method, numbers, ROUNDED, queries=200)
        yield Case(method, wide)
    yield Case("least-squares", numbers, data=Z_SCORES)
    for method in ("ridge", "lasso"):
        options = f"lambda = {THIRTY_VALUES}, penalise_bias = false"
        for sample in (Sample(500, 50, classes=0), Sample(30, 50, classes=0)):
            yield Case(method, sample, options, "30 values of `lambda`, `penalise_bias = false`")


def _descents() -> Iterator[Case]:
    yield Case("lms", GREATEST, f"rate = 0.001, {ROUNDED}", display=IN_FULL)
    yield Case("lms", GREATEST, 'rate = 0.0001, form = "batch", epochs = 50')
    yield Case("lms", Sample(20, 2), "rate = 0.01, epochs = 10000")
    yield Case("logistic", GREATEST, "epochs = 50")
    yield Case("logistic", GREATEST, f'form = "batch", loss = "mean", {ROUNDED}')
    yield Case("logistic", GREATEST, f'solver = "newton", {ROUNDED}')
    yield Case("logistic", replace(GREATEST, shift=2), 'solver = "newton"')
    yield Case("logistic", Sample(40, 50), 'solver = "newton"')


def _networks() -> Iterator[Case]:
    def deep(activation: str, last: str = "{ units = 1 }") -> str:
        return "layers = [" + f'{{ units = 50, activation = "{activation}" }}, ' * 9 + f"{last}]"

    case, about = partial(Case, "network"), "10 layers of 50 units"
    yield case(GREATEST, f"{deep('relu')}, epochs = 0", f"{about}, relu, `epochs = 0`")
    yield case(GREATEST, deep("sigmoid"), about)
    yield case(Sample(200, 50), f'{deep("tanh")}, form = "batch"', f'{about}, tanh, `form = "batch"`')
    softmax = '[{ units = 20, activation = "relu" }, { units = 20, activation = "softmax" }]'
    options = 'loss = "cross-entropy", rate = 0.01, momentum = 0.9, weight_decay = 0.01'
    yield case(
        replace(GREATEST, classes=20), f"layers = {softmax}, {options}", f"20 relu and 20 softmax units, `{options}`"
    )
    yield case(GREATEST, f"layers = [{{ units = 4 }}, {{ units = 1 }}], {ROUNDED}", display=IN_FULL)
    yield case(PLANE, 'layers = [{ units = 4 }, { units = 1 }], form = "batch", epochs = 50')
    yield case(Sample(20, 2), deep("tanh"), f"{about}, tanh")


def _longest_runs() -> Iterator[Case]:
    """As many epochs as are allowed, and on the greatest table more."""
    for sample in (Sample(20, 2), GREATEST):
        yield Case("perceptron", sample, 'max_epochs = 100000, decay = "1/t"')
        yield Case("lms", sample, "epochs = 100000, rate = 0.01")
        yield Case("logistic", sample, "epochs = 100000")
        yield Case("network", sample, "epochs = 100000, layers = [{ units = 4 }, { units = 1 }]")


def _svms() -> Iterator[Case]:
    case, largest = partial(Case, "svm"), Sample(600, 50)
    yield case(largest, "C = 1")
    yield case(largest, 'C = 1, kernel = "polynomial", degree = 10')
    yield case(Sample(600, 2), 'C = 1, kernel = "rbf"')
    yield case(largest, f"C = 1, {ROUNDED}")
    yield case(largest, f'nu = 0.5, kernel = "rbf", gamma = 0.02, {ROUNDED}', queries=200)
    yield case(Sample(600, 1, words=2000, are_texts=True), 'C = 1, kernel = "spectrum", length = 3')
    yield case(largest, f'alpha = {[0.5] * 600}, C = 1, kernel = "rbf"', 'Given `alpha`, `kernel = "rbf"`')
    yield case(largest, f"w = {measurements(50)}, C = 1", "Given weights")
    yield case(Sample(500, 50), f"C = {THIRTY_VALUES}, folds = 2", "30 values of `C`, `folds = 2`")
    yield case(Sample(30, 50), f"C = {THIRTY_VALUES}", "30 values of `C`")


def _trees() -> Iterator[Case]:
    case = partial(Case, "tree")
    yield case(GREATEST, f'criterion = "gain-ratio", max_depth = 5, {ROUNDED}', queries=200)
    yield case(replace(GREATEST, classes=0), 'criterion = "squared-error", max_depth = 1')
    yield case(PLANE, 'criterion = "error", max_depth = 8')
    yield case(WORDS)
    yield case(replace(WORDS, classes=20), 'log_base = "e", max_depth = 1')
    yield case(WORDS, 'splits = "binary", max_depth = 3')
    yield case(Sample(600, 50), 'categorical = ["f0", "f1"], min_rows = 100')
    yield case(None, f"counts = {counts(50, 15, 20, 100)}", "`counts` of 50 features, 15 branches and 20 classes")


def _boosting() -> Iterator[Case]:
    case = partial(Case, "adaboost")
    yield case(GREATEST)
    yield case(GREATEST, "rounds = 1", queries=200)
    yield case(Sample(2000, 10), f"rounds = 7, {ROUNDED.replace('4', '8')}")
    yield case(Sample(300, 10), "rounds = 50", queries=200)
    yield case(Sample(60, 50, words=10), "rounds = 50, rate = 0.5")
    stumps = [f"f{j % 2} <= {j / 25 - 1:.2f}" for j in range(50)]
    options = f'rounds = 50, stumps = {stumps}, take = "best", weights = {measurements(300, low=1)}'
    yield case(Sample(300, 2), options, "50 rounds with the best of 50 given `stumps`, and given `weights`")


def _bayes() -> Iterator[Case]:
    case = partial(Case, "naive-bayes")
    yield case(replace(GREATEST, classes=20), queries=11)
    yield case(GREATEST, queries=119)
    yield case(Sample(2000, 5), "round_steps = 12", queries=200)
    yield case(WORDS, "smoothing = 0.5", queries=110)
    yield case(Sample(2000, 1, words=500, are_texts=True), 'model = "multinomial", smoothing = 1', queries=55)
    yield case(Sample(2000, 1, words=200, are_texts=True), 'model = "bernoulli", smoothing = 1', queries=29)
    sizes = ", ".join(f"c{count} = 100" for count in range(20))
    yield case(None, f"class_sizes = {{ {sizes} }}, counts = {counts(20, 10, 20, 100)}", "4,000 given `counts`")


def _metrics() -> Iterator[Case]:
    case = partial(Case, "metrics", queries=0)
    yield case(Sample(2000, 1), 'threshold = 0, beta = 2, also = ["mcc", "kappa"]')
    yield case(Sample(2000, 1), ROUNDED)
    matrix = [[10**9 - 7 * i - 1013 * j**2 for j in range(20)] for i in range(20)]
    also = 'also = ["kappa", "macro_f1", "weighted_f1"]'
    yield case(None, f"confusion = {matrix}, {also}", f"A `confusion` of 20 classes with counts near 10⁹, `{also}`")


def _clusters() -> Iterator[Case]:
    yield Case("k-means", Sample(2000, 10), "k = 3", queries=200)
    yield Case("k-means", Sample(1500, 2), "k = 20")
    yield Case("k-means", Sample(600, 50), f'k = 2, metric = "manhattan", ties = "stay", {ROUNDED}')
    yield Case("k-means", Sample(2000, 1), f"assignment = {[*range(1, 21)] * 100}", "An `assignment` to 20 clusters")
    case, most = partial(Case, queries=0), Sample(200, 10)
    for linkage in ("single", "average", "centroid", "ward"):
        yield case("hierarchical", most, f'linkage = "{linkage}", clusters = 20')
    yield case("hierarchical", Sample(89, 50), f'linkage = "weighted", metric = "cosine", {ROUNDED}')
    yield case("hierarchical", Sample(200, 10, words=3), 'linkage = "complete", metric = "hamming", cut = 5')
    yield case("dbscan", most, "radius = 3, min_points = 5")
    yield case("dbscan", Sample(200, 2), f"radius = 9, min_points = 2, {ROUNDED}")
    yield case("dbscan", Sample(89, 50), 'radius = 0.8, min_points = 5, metric = "cosine"')
    for method, options in (("hierarchical", 'linkage = "average"'), ("dbscan", "radius = 1.03, min_points = 7")):
        yield case(
            method, None, f"distances = {symmetric(200, 0)}, {options}", f"`distances` of 200 points, `{options}`"
        )


def _components() -> Iterator[Case]:
    yield Case("pca", GREATEST)
    yield Case("pca", Sample(400, 50), "reconstruct = true", queries=200)
    yield Case("pca", Sample(2000, 22), f"share = 0.9, reconstruct = true, {ROUNDED}")
    yield Case("pca", PLANE, "components = 1, reconstruct = true")
    yield Case("pca", Sample(2000, 8), data=Z_SCORES)
    yield Case("pca", None, f"covariance = {symmetric(50, 100)}", "A `covariance` of 50 × 50")


def _baskets() -> Iterator[Case]:
    for items, size, support in ((500, 100, 412), (38, 19, 300), (13, 12, 1)):
        options = f"min_support = {support}" + ", min_confidence = 0.5" * (items > 13)
        about = f"2,000 `transactions` with {size} of {items} items, `{options}`"
        yield Case("apriori", None, f"transactions = {baskets(2000, items, size)}, {options}", about)
    options = f"min_support = 1, min_confidence = 0.1, {ROUNDED}"
    about = f"2,000 `transactions` with 3 of 17 items, `{options}`"
    yield Case("apriori", None, f"transactions = {baskets(2000, 17, 3)}, {options}", about)
    yield Case("apriori", replace(WORDS, words=9), "min_support = 240, min_confidence = 0.1", queries=0)


def _convolutions() -> Iterator[Case]:
    def case(image: tuple[int, ...], kernel: tuple[int, ...], options: str) -> Case:
        sizes = (" × ".join(map(str, sides)) for sides in (image, kernel))
        about = "An `input` of {}, a `kernel` of {}, `{}`".format(*sizes, options)
        return Case(
            "convolution", None, f"input = {measurements(*image)}, kernel = {measurements(*kernel)}, {options}", about
        )

    yield case((77, 77), (3, 3), 'padding = "same", activation = "relu", pool = "max"')
    yield case((244, 244), (1, 1), f"bias = 1, {ROUNDED}")
    yield case((3, 12, 12), (32, 3, 3, 3), "dilation = 2, flip = true")
    yield Case("convolution", None, "input_size = [100000, 100000, 3], kernel_size = 3, filters = 100000")


def _calculations() -> Iterator[Case]:
    def case(about: str, given: dict[str, str], formulas: dict[str, str], options: str = "") -> Case:
        givens = ", ".join(f"{name} = {value}" for name, value in given.items())
        steps = ", ".join(f'{{ name = "{name}", formula = "{formula}" }}' for name, formula in formulas.items())
        keys = f"given = {{ {givens} }}, steps = [{steps}]{options and ', '}{options}"
        return Case("calculation", None, keys, about + (options and f", `{options}`"))

    x, table, square = {"x": measurements(100)}, {"A": measurements(100, 40)}, {"A": symmetric(8, 9)}
    yield case("Four nested sums of 100 entries", x, {"s": "sum(x*sum(x*sum(x*sum(x))))"})
    yield case("The skewness of 100 entries", x, {"s": "mean((x - mean(x))^3) / mean((x - mean(x))^2)^(3/2)"})
    yield case("60 steps on 100 entries", x, {f"s{n}": f"sum((x - {n})^2) / 7" for n in range(60)})
    yield case(
        "60 steps on a number",
        {"s0": "0.123"},
        {f"s{(n + 1) % 60}": f"s{n} / 2 + 1" for n in range(60)},
        "repeat = 200",
    )
    yield case("Roots of 100 entries", x, {"x": "sqrt(x^2 + 1) / 2"}, "repeat = 45")
    yield case("A round for each of 100 entries", x | {"m": "0"}, {"m": "0.9 * m + ln(1 + g^2)"}, 'each = { g = "x" }')
    yield case("Z-scores of a table of 100 × 40", table, {"C": "A - column_mean(A)", "Z": "C / sqrt(column_mean(C^2))"})
    yield case("Softmax and sorting of 100 × 40", table, {"S": "softmax(A)", "M": "column_sort(A)"}, ROUNDED)
    yield case("A product of 40 × 100 and 100 × 40", table, {"G": "dot(transpose(A), A)"})
    yield case("15 steps on 100 × 40", table, {f"B{n}": f"A * {n + 2} + A^2" for n in range(15)})
    algebra = {"d": "det(A)", "B": "inverse(A)", "V": "eigenvectors(A)", "s": "singular_values(A)"}
    yield case("The inverse, eigenvectors and singular values of 8 × 8", square, algebra)
    yield case("An inverse of 8 × 8", square, {"A": "inverse(A) + identity(8)"}, "repeat = 45")
    yield case(
        "A Markov chain of 30 states",
        {"P": measurements(30, 30, low=0, high=0.066), "p": measurements(30, low=0)},
        {"p": "dot(p, P)"},
        "repeat = 60",
    )
    yield case("A gradient in 100 entries", x, {"f": "ln(sum(exp(x)))", "g": "derivative(f, x)"})
    hessian = {"f": "sum(x^2)^2", "g": "derivative(f, x)", "H": "derivative(g, x)"}
    yield case("A Hessian of 30 × 30", {"x": measurements(30)}, hessian)
    descent = {"f": "sum(sigmoid(x)^2)", "x": "x - 0.1 * derivative(f, x)"}
    yield case("Descent by a derivative in 10 entries", {"x": measurements(10)}, descent, "repeat = 200")
