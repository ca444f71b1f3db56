from random import Random

import numpy as np
import pytest
from methods.samples import exact
from scipy.stats import norm
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB

import tracer
from tracer.authoring import Dice
from tracer.exam.schema.vary import Vary
from tracer.exam.versions.proposals import Proposer
from tracer.problem import Problem, read_example, work

# Manning, Raghavan and Schütze, Introduction to Information Retrieval, table 13.1.
CHINA = {
    "X": ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"],
    "y": ["yes", "yes", "yes", "no"],
    "queries": ["Chinese Chinese Chinese Tokyo Japan"],
    "smoothing": 1,
}
SKY = {
    "X": [["sun", "hot"], ["sun", "mild"], ["rain", "mild"], ["rain", "cold"], ["sun", "cold"]],
    "y": ["Yes", "Yes", "Yes", "No", "No"],
    "features": ["sky", "air"],
}
HEIGHTS = {"X": [1, 3, 5, 4, 7, 10], "y": list("aaabbb"), "queries": [4]}


def run(**settings):
    return tracer.run("naive-bayes", **settings)


def posteriors(trace, queries, classes):
    ids = [[f"query{q}.class{c}.posterior" for c in range(1, classes + 1)] for q in range(1, queries + 1)]
    return np.array([[float(trace[id]) for id in line] for line in ids])


def codes(trace):
    return {note.code for note in trace.notes} - {"approximate"}


def labels(random, count=12):
    return [*"abc" * 3, *random.choices("abc", k=count - 9)]


@pytest.mark.parametrize("seed", range(8))
def test_categories_agree_with_scikit_learn(seed):
    random = Random(seed)
    X = [[0] * 3, [1] * 3, [2] * 3, *([random.randrange(3) for _ in range(3)] for _ in range(13))]
    X, queries, y, alpha = X[:12], X[12:], labels(random), random.choice([0.5, 1, 2])
    trace = run(X=X, y=y, queries=queries, smoothing=alpha, model="categorical")
    assert posteriors(trace, 4, 3) == pytest.approx(CategoricalNB(alpha=alpha).fit(X, y).predict_proba(queries))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("model", "reference"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)])
def test_texts_and_their_counts_agree_with_scikit_learn(seed, model, reference):
    random = Random(seed)
    words = ["Win", "win", "cash,", "lunch!", "now", "prize", "meeting."]
    texts = [" ".join(random.choices(words, k=random.randint(1, 6))) for _ in range(15)]
    X, queries, y = texts[:12], [f"{text} zebra" for text in texts[12:]], labels(random)
    counter = CountVectorizer().fit(X)
    counts, query_counts = counter.transform(X).toarray(), counter.transform(queries).toarray()
    expected = reference(alpha=0.5).fit(counts, y).predict_proba(query_counts)
    for rows, points in ((X, queries), (counts, query_counts)):
        assert posteriors(run(X=rows, y=y, queries=points, smoothing=0.5, model=model), 3, 3) == pytest.approx(expected)


def test_iris_agrees_with_scikit_learn():
    X, y = load_iris(return_X_y=True)
    trace = run(X=X, y=y, queries=X[::15], query_labels=y[::15], variance="population")
    reference = GaussianNB(var_smoothing=0).fit(X, y)
    assert posteriors(trace, 10, 3) == pytest.approx(reference.predict_proba(X[::15]), rel=1e-6, abs=0)
    assert float(trace["accuracy"]) == reference.score(X[::15], y[::15])


@pytest.mark.parametrize("seed", range(6))
def test_a_number_beside_a_word_agrees_with_scipy(seed):
    random = Random(seed)
    y, numbers = labels(random), random.sample(range(40), 12)
    words = ["up", "down", *random.choices(["up", "down"], k=10)]
    trace = run(X=list(zip(numbers, words)), y=y, queries=[[17.5, "up"]], smoothing=1, smooth_prior=True)
    for c, label in enumerate("abc", start=1):
        own, ups = [x for x, its in zip(numbers, y) if its == label], list(zip(words, y)).count(("up", label))
        density = norm.pdf(17.5, np.mean(own), np.std(own, ddof=1))
        expected = (len(own) + 1) / 15 * density * (ups + 1) / (len(own) + 2)
        assert float(trace[f"query1.class{c}.score"]) == pytest.approx(expected)


def test_the_bernoulli_model_turns_the_books_answer_round():
    trace = run(**CHINA, model="bernoulli")
    assert [round(float(trace[f"query1.class{c}.score"]), 3) for c in (1, 2)] == [0.005, 0.022]
    assert (trace["query1.class"], run(**CHINA, model="multinomial")["query1.class"]) == ("no", "yes")


@pytest.mark.parametrize(
    "likelihoods",
    [
        {"test": [0.98, 0.03]},
        {"test": {"well": 0.03, "ill": 0.98}},
        {"ill": 0.98, "well": 0.03},
        {"ill": [0.98], "well": [0.03]},
        {"well": {"test": 0.03}, "ill": {"test": 0.98}},
        [0.98, 0.03],
    ],
)
def test_bayes_rule_in_every_layout(likelihoods):
    trace = run(priors={"ill": 0.008, "well": 0.992}, likelihoods=likelihoods)
    assert (trace["query1.class1.posterior"], trace["query1.class"]) == (exact("784/3760"), "well")
    assert tracer.check(trace, {"query1.class": "Well"}).score == 1


def test_counts_give_what_their_rows_give():
    counts = {"sky": {"sun": [2, 1], "rain": [1, 1]}, "air": {"hot": [1, 0], "mild": [2, 0], "cold": [0, 2]}}
    both = {"queries": [["rain", "hot"], ["fog", "cold"]], "smoothing": 1}
    assert dict(run(counts=counts, class_sizes={"Yes": 3, "No": 2}, **both)) == dict(run(**SKY, **both))


def test_a_given_yes_leaves_the_rest_to_no_and_a_curve_may_be_given():
    likelihoods = {"owner": {"Yes": ["3/7", 0.1]}, "income": {"mean": [110, 90], "deviation": [50, 5]}}
    trace = run(priors=[0.7, 0.3], likelihoods=likelihoods, queries=[["no", 95]])
    assert float(trace["query1.class1.score"]) == pytest.approx(0.7 * 4 / 7 * norm.pdf(95, 110, 50))


def test_given_priors_replace_the_shares_of_the_rows():
    assert run(**SKY, queries=[["sun", "mild"]], priors={"no": 0.75, "yes": 0.25})["query1.class1.score"] == exact(
        "1/9"
    )


def test_a_zero_count_is_explained_and_smoothing_cures_it():
    trace = run(**SKY, queries=[["sun", "hot"]])
    assert (trace["query1.class2.score"], codes(trace)) == (0, {"zero-frequency"})
    assert "zero-frequency problem" in " ".join(str(trace).split())
    assert run(**SKY, queries=[["sun", "hot"]], smoothing=1)["query1.class2.score"] == exact("2/5 * 2/4 * 1/5")


def test_an_unseen_value_is_left_out_unless_it_is_listed():
    trace = run(**SKY, queries=[["Sun", "warm"]], smoothing=1)
    assert (trace["query1.class1.score"], codes(trace)) == (exact("3/5 * 3/5"), {"unseen-value"})
    listed = run(**SKY, queries=[["sun", "warm"]], smoothing=1, categories={"air": ["warm"]})
    assert listed["query1.class1.feature2.likelihood"] == exact("1/7")


def test_when_every_score_is_zero_there_is_no_class():
    trace = run(X=[["a", "x"], ["b", "y"]], y=[1, 0], queries=[["a", "y"]])
    assert ("query1.class" in trace, "every-score-zero" in codes(trace)) == (False, True)


def test_a_constant_number_and_a_lone_class_are_explained():
    trace = run(X=[[3, "a"], [3, "b"]], y=["No", "No"], queries=[[4, "a"]])
    assert (trace["query1.class"], codes(trace)) == ("No", {"constant-feature", "one-class"})


@pytest.mark.parametrize("rows", [["a", "b", "a", "b"], [1, 3, 5, 7]])
def test_either_tied_class_is_right(rows):
    trace = run(X=rows, y=list("ppqq"), queries=[4 if rows[0] == 1 else "a"])
    assert codes(trace) == {"tied-classes"}
    assert [tracer.check(trace, {"query1.class": label}).score for label in "pq"] == [1, 1]


def test_a_logarithm_and_a_whole_likelihood_can_be_answered():
    answers = {"query1.class1.log_score": "ln(4/15)", "query1.class1.likelihood": "4/9"}
    assert tracer.check(run(**SKY, queries=[["sun", "mild"]]), answers).score == 1


SMOOTHED = SKY | {"queries": [["sun", "mild"]], "smoothing": 1}


@pytest.mark.parametrize(
    ("problem", "id", "typed", "code"),
    [
        (SMOOTHED, "query1.class1.score", "3/5 * 3/6", "prior-left-out"),
        (SMOOTHED, "query1.class1.feature2.likelihood", "3/8", "divided-by-all-rows"),
        (SMOOTHED, "query1.class1.feature2.likelihood", "3/3", "bottom-not-smoothed"),
        (SMOOTHED, "query1.class1.feature2.likelihood", "3/4", "wrong-number-of-values"),
        (SMOOTHED, "query1.class1.feature2.likelihood", "2/3", "smoothing-left-out"),
        (SMOOTHED, "class1.prior", "4/7", "prior-smoothing"),
        (SMOOTHED, "query1.class1.posterior", "9/50", "not-normalised"),
        (SMOOTHED | {"smoothing": 0}, "query1.class2.feature1.likelihood", "1/3", "condition-turned-round"),
        (HEIGHTS, "query1.class1.feature1.likelihood", f"{norm.pdf(4, 3, 4):.4}", "variance-and-deviation"),
        (HEIGHTS, "class1.feature1.variance", "2", "deviation-as-variance"),
        (HEIGHTS, "class1.feature1.variance", "8/3", "variance-divisor"),
        (CHINA | {"model": "multinomial"}, "query1.class1.score", "3/4 * 3/7 / 14^2", "repeats-ignored"),
        (CHINA | {"model": "bernoulli"}, "query1.class1.score", "3/4 * 4/5 / 25", "absent-words-ignored"),
    ],
)
def test_a_usual_mistake_is_named(problem, id, typed, code):
    assert code in tracer.check(run(**problem), {id: typed})[id].mistakes


def test_a_slip_in_the_table_is_charged_once():
    answers = {"class1.feature1.value1.probability": "1/5", "query1.class1.feature1.likelihood": "1/5"}
    assert [answer.verdict for answer in tracer.check(run(**SMOOTHED), answers).answers] == ["wrong", "follows"]


def test_a_slip_that_is_carried_into_the_next_query_is_charged_once():
    trace = run(**SMOOTHED | {"queries": [["sun", "mild"], ["sun", "hot"]]})
    answers = {"class1.prior": "3/5", "query1.class1.feature1.likelihood": "1/5", "query2.class1.score": "3/5 / 5 / 3"}
    assert [answer.verdict for answer in tracer.check(trace, answers).answers] == ["correct", "wrong", "follows"]


def test_a_factor_that_is_wrongly_zero_earns_no_score():
    answers = {"class1.prior": "3/5", "query1.class1.feature1.likelihood": "0", "query1.class1.score": "0"}
    assert tracer.check(run(**SMOOTHED), answers)["query1.class1.score"].verdict == "wrong"


def test_a_tiny_score_is_printed_with_its_digits_and_can_be_typed_back():
    trace = run(**HEIGHTS | {"queries": [53]})
    tiny = f"{norm.pdf(53, 3, 2) / 2:.2e}"
    assert f"{tiny[:4]} × 10⁻¹³⁷" in str(trace)
    assert tracer.check(trace, {"query1.class1.score": tiny}).score == 1


def test_users_words_stay_text(tmp_path):
    odd = r"<b>$x$ @x #0 \frac{"
    run(X=[odd, "}"], y=[odd, "b"], queries=[odd], features=[odd.replace("$x$", "$x")], smoothing=1).save(
        tmp_path / "a.html"
    )
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    as_typed = sum(page.count(rf"&lt;b&gt;{x} @x #0 \frac{{") for x in ("$x$", "$x"))
    assert ("<b>$" in page, as_typed > 8) == (False, True)


@pytest.mark.parametrize("name", ["naive-bayes", "naive-bayes-gaussian", "naive-bayes-text", "bayes-rule"])
def test_drawn_problems_differ_and_have_the_models_ids(name):
    model = read_example(name)
    proposer = Proposer(model, Vary(), Dice("1"))
    drawn = [work(Problem.from_table(proposer.fresh(False))).steps for _ in range(10)]
    assert all(steps.keys() >= {id for id in work(model).steps if "likelihood" in id} for steps in drawn)
    assert len({steps["query1.class1.score"].result.value for steps in drawn}) >= 5


GIVEN = {"priors": {"ill": 0.1, "well": 0.9}}


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        ({}, "no rows"),
        ({"X": [1, 1, 2, 3], "y": list("aabb")}, 'is 1 in every row of "a".*categorical'),
        (HEIGHTS | {"queries": ["tall"]}, "query 1.*not a number"),
        (HEIGHTS | {"queries": [900]}, "query 1.*too small"),
        (HEIGHTS | {"standardise": "z-score"}, "as they are"),
        (SKY | {"categories": {"skye": []}}, 'Did you mean "sky"'),
        (SKY | {"priors": {"Yes": 0.5, "Now": 0.5}}, 'priors.*Did you mean "No"'),
        (SKY | GIVEN | {"likelihoods": {"sky": {"sun": [0.1, 0.2]}}}, "rows too"),
        ({"priors": [0.3, 0.3], "likelihoods": [0.1, 0.2]}, "add up to 0.6"),
        ({"likelihoods": [0.1, 0.2]}, "priors: given likelihoods need"),
        (GIVEN | {"likelihoods": {"test": [0.1]}}, "test: this has 1 number.*ill, well"),
        (GIVEN | {"likelihoods": {"test": [98, 3]}}, "test: 98 is not a probability"),
        (GIVEN | {"likelihoods": {"test": {"il": 0.9, "well": 0.1}}}, 'Did you mean "ill"'),
        (GIVEN | {"likelihoods": {"test": [0.9, 0.1]}, "smoothing": 1}, "only counts can be smoothed"),
        (GIVEN | {"likelihoods": {"a": {"x": [0.9, 0.1], "z": [0.3, 0.1]}}, "queries": ["x"]}, "comes to 1.2"),
        (GIVEN | {"likelihoods": {"a": {"red": [0.9, 0.1]}}, "queries": ["rod"]}, 'query 1.*Did you mean "red"'),
        (GIVEN | {"likelihoods": {"a": {"red": [0.9, 0.1]}}}, "Add `queries`"),
        (GIVEN | {"likelihoods": {"a": {"red": [0.9, 0.1]}, "b": [0.1, 0.1]}}, "nested otherwise"),
        ({"class_sizes": [3, 4], "counts": {"a": {"red": [1, 1]}}, "smoothing": 1}, "counts of them all"),
        ({"class_sizes": [3, 4], "counts": {"a": [1.5, 1]}}, "not a count"),
        ({"X": [f"w{i}" for i in range(201)], "y": [1] * 201, "model": "bernoulli", "queries": ["w1"]}, "limit is 200"),
        ({"X": list(range(21)), "y": list(range(21))}, "limit is 20"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_mend(problem, said):
    with pytest.raises(tracer.InputError, match=said):
        run(**problem)


@pytest.mark.parametrize("query", [True, "true", 1])
def test_true_and_false_are_counted_and_get_no_normal_curve(query):
    """True is 1 of 3 in Yes, and 2 of 3 in No."""
    X, y = [[False], [False], [True], [True], [True], [False]], ["Yes"] * 3 + ["No"] * 3
    assert tracer.run("naive-bayes", X, y, queries=[[query]])["query1.class1.posterior"] == exact("1/3")
