"""A plug-in that was written from the manual alone, whose lists have any length, down to none."""

import csv
import random
from itertools import combinations
from pathlib import Path

import pytest

import tracer
from tracer.authoring import registry

ITEMSETS = Path(__file__).parent / "plugins" / "itemsets.py"


@pytest.fixture
def trace():
    registry.load_plugin(ITEMSETS)
    return tracer.load("itemsets")


def verdicts(trace, answers):
    return [answer.verdict for answer in tracer.check(trace, answers).answers]


@pytest.mark.parametrize("seed", range(8))
def test_it_finds_what_counting_every_set_finds(trace, seed):
    chance = random.Random(seed)
    baskets, least = [chance.sample("abcde", chance.randint(1, 4)) for _ in range(7)], chance.randint(1, 4)
    every = [items for size in range(1, 6) for items in combinations("abcde", size)]
    frequent = [items for items in every if sum(set(items) <= set(basket) for basket in baskets) >= least]
    assert list(tracer.run("itemsets", transactions=baskets, min_support=least)["itemsets"]) == frequent


def test_it_passes_its_checks(trace):
    assert tracer.check_method("itemsets") is None


@pytest.mark.parametrize("empty", ["none", "None.", "()", "∅", "[]"])
def test_an_empty_list_follows_from_a_slip(trace, empty):
    assert verdicts(trace, {"level3.candidates": "none", "level3.supports": empty}) == ["wrong", "follows"]
    assert verdicts(trace, {"level3.supports": empty, "level4.supports": empty}) == ["wrong", "correct"]


def test_a_shorter_list_follows_from_a_slip(trace):
    # Bread and jam are in 2 baskets, bread and milk in 4, and jam and milk in 2.
    answers = {"level1.frequent": "{bread}, {jam}, {milk}", "level2.supports": "2,4,2"}
    assert verdicts(trace, answers) == ["wrong", "follows"]
    assert tracer.check(trace, answers)["level1.frequent"].mistakes == ("strictly-above",)


@pytest.mark.parametrize(
    ("id", "text", "verdict"),
    [
        *[("level2.supports", text, "wrong") for text in ("(2, 2, 4)", "2,2,4", "2 2 4", "2", "2, 2, 4, 0, 1, 2, 0")],
        *[("level2.supports", text, "unreadable") for text in ("224012", "2-2-4-0-1-2", "2, 2.5", "2, 2 or 4")],
        ("level3.supports", "2, 1", "wrong"),
        ("level3.supports", "2,1", "wrong"),
        ("level4.supports", "1", "wrong"),
    ],
)
def test_a_list_of_another_length_is_wrong_if_it_is_clear(trace, id, text, verdict):
    assert verdicts(trace, {id: text}) == [verdict]


def test_the_work_goes_on_from_the_key_after_a_list_of_another_length(trace):
    answers = {"level1.supports": "5, 2", "level1.frequent": "{bread}, {eggs}, {jam}, {milk}"}
    assert verdicts(trace, answers) == ["wrong", "correct"]


def test_an_empty_list_is_written_as_none(trace, cli):
    assert "4 none none none" in " ".join(str(trace).split())
    exam = 'format = 2\n[[questions]]\nproblem = "itemsets"\n[[questions.parts]]\nask = ["level4.supports"]'
    Path("exam.toml").write_text(exam, "utf-8")
    cli("exam", "exam.toml", "-o", "x", "--formats", "md")
    [row] = csv.DictReader(Path("x/answers.csv").read_text(encoding="utf-8-sig").splitlines())
    assert list(row.values())[-1] == "none"
    assert cli("check", "x/manifest.json", "x/answers.csv").exit_code == 0


def test_a_list_of_lists_is_a_numbered_table(trace):
    assert "No. Transactions 1 bread, jam, milk 2" in " ".join(str(trace).replace("-", "").split())


def test_the_answers_file_says_what_to_type(trace, cli):
    text = cli("worksheet", "itemsets").output
    assert "Type {…, …}, {…, …}.\nlevel1.candidates =" in text
    assert "Type whole numbers, with commas.\nlevel1.supports =" in text
    assert ("significant digits" in text, "significant digits" in cli("worksheet", "centroid").output) == (False, True)
