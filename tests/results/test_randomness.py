"""Whether a file's labelled rows pass as random, by its other columns."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

import numpy as np
import pytest

import textcls
from textcls.experiment.experiment import Experiment
from textcls.paths import SAMPLES
from textcls.results.census import census_of
from textcls.results.randomness import columns_agree

ROWS = np.arange(2_000)
FIRST = ROWS < 200
DAYS = [str(date(2026, 1, 1) + timedelta(row // 6)) for row in ROWS.tolist()]


@pytest.fixture
def agree(corpus_of):
    def check(chosen, **columns):
        families = np.random.default_rng(0).permutation(len(ROWS))
        return columns_agree(corpus_of([""] * len(ROWS), **columns), ROWS, chosen, families)

    return check


@pytest.mark.parametrize(
    "cells",
    [
        DAYS,
        *([f"店{row // size}" for row in ROWS] for size in (200, 300)),
        [1 + row // 450 for row in ROWS.tolist()],
    ],
)
def test_the_first_rows_of_a_sorted_file_are_no_random_sample(agree, cells):
    assert not agree(FIRST, column=cells)
    assert agree(FIRST, column=Random(0).sample(cells, len(cells)))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("id", ROWS.tolist()),
        ("number", ROWS.tolist()),
        ("rand", np.sort(np.random.default_rng(0).random(len(ROWS))).tolist()),
        ("status", ["done" if first else "to do" for first in FIRST]),
        ("labelled on", ["2026-03-05" if first else None for first in FIRST]),
        ("needs_review", [not first and row % 3 == 0 for row, first in enumerate(FIRST)]),
        ("date", ["1/2/2026" if first else "3/4/2026" for first in FIRST]),
    ],
)
def test_ids_marks_and_unreadable_dates_say_nothing(agree, name, cells):
    assert agree(FIRST, **{name: cells})


@pytest.mark.parametrize(("in_shop", "labelled"), [(200, 25), (80, 60), (200, 200)])
def test_labels_from_one_small_shop_are_no_random_sample(agree, in_shop, labelled):
    assert not agree(labelled > ROWS, shop=["north" if row < in_shop else "south" for row in ROWS])


def test_a_random_sample_is_hardly_ever_doubted(agree):
    random = np.random.default_rng(0)
    shops = [f"店{number}" for number in random.geometric(0.3, len(ROWS))]
    samples = (random.random(len(ROWS)) < random.choice([0.015, 0.1, 0.9]) for _ in range(100))
    assert sum(not agree(chosen, date=DAYS, shop=shops) for chosen in samples) <= 2


def test_the_first_months_of_the_sample_do_not_anchor_the_shares_of_the_year():
    corpus = textcls.read_corpus(SAMPLES / "reviews.csv")
    early = replace(corpus, labels=corpus.labels[:250] + (None,) * (len(corpus) - 250))
    census = census_of(Experiment(early))
    assert census.biased_file
    assert not census.sample.any()
