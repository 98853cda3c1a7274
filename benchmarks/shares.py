"""How often Results' intervals hold the true share, how wide they are, and how often it raises a false alarm.

`python -m benchmarks.shares [DRAWS]`. Each draw takes new rows of a training file, and keeps 400 labels.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import numpy as np

from benchmarks.shared import halves, print_table, rows_of_corpus
from textcls.corpus.targets import Targets
from textcls.evaluation.metrics import wilson
from textcls.experiment.experiment import Experiment
from textcls.results.census import census_of
from textcls.results.results import results_of

ROWS, LABELLED, SHOPS, SHUFFLES = 4_000, 400, 5, 5


def at_random(name):
    return lambda random: rows_of_corpus(halves(name)[0], random.sample(range(len(halves(name)[0])), ROWS))


def with_a_rare_class(random):
    corpus = halves("thucnews")[0]
    rare = random.choice(sorted(set(corpus.labels)))
    few, many = ([r for r, label in enumerate(corpus.labels) if (label == rare) == side] for side in (1, 0))
    return rows_of_corpus(corpus, random.sample(few, ROWS // 50) + random.sample(many, ROWS - ROWS // 50))


def any_rows(corpus, random):
    return random.sample(range(ROWS), LABELLED)


def biased_by_class(corpus, random):
    """Each class is up to four times as likely to be labelled as another."""
    odds = {label: random.choice((1, 2, 4)) for label in sorted(set(corpus.labels))}
    odds |= dict(zip(random.sample(sorted(odds), 2), (1, 4), strict=True))
    return sorted(range(ROWS), key=lambda row: random.expovariate(odds[corpus.labels[row]]))[:LABELLED]


CASES = {
    "thucnews": (at_random("thucnews"), any_rows),
    "waimai": (at_random("waimai"), any_rows),
    "thucnews, the class of 2%": (with_a_rare_class, any_rows),
    "duee, several labels": (at_random("duee"), any_rows),
    "thucnews, biased by class": (at_random("thucnews"), biased_by_class),
    "waimai, biased by class": (at_random("waimai"), biased_by_class),
}


def checked(found, truth, labelled, groups):
    """Per group and class: whether the interval holds the truth, its width, and the width of Wilson's."""
    members = groups == np.arange(len(found.rows))[:, None]
    real, drawn = members @ truth / members.sum(axis=1)[:, None], (members & labelled).sum(axis=1)[:, None]
    low, high = wilson((members & labelled) @ truth / drawn, drawn)
    return np.array(
        [(found.low - 1e-6 <= real) & (real <= found.high + 1e-6), found.high - found.low, high - low]
    )


def draw(make, choose, random):
    corpus = make(random)
    kept, targets = set(choose(corpus, random)), Targets.of(corpus.labels)
    # Each shop has a class of its own, three times as often.
    firsts = targets.mask.argmax(axis=1).tolist()
    shops = [
        random.choices(range(SHOPS), [1 + 2 * (s == n % SHOPS) for s in range(SHOPS)])[0] for n in firsts
    ]
    days = [date(2026, 1, 1) + timedelta(row % 365) for row in range(ROWS)]
    columns = {"shop": tuple(f"shop {shop}" for shop in shops)}
    for number in range(SHUFFLES):
        columns[f"shuffled shop {number}"] = tuple(random.sample(columns["shop"], ROWS))
        columns[f"shuffled date {number}"] = tuple(random.sample(days, ROWS))
    labels = tuple(label if row in kept else None for row, label in enumerate(corpus.labels))
    census = census_of(Experiment(replace(corpus, labels=labels, columns=columns)))
    truth = targets.mask[:, list(map(targets.classes.index, census.classes))].astype(float)
    results, labelled = results_of(census, "shop"), census.given.labelled
    whole = checked(results.whole, truth, labelled, np.zeros(ROWS))
    alarms = [bool(results_of(census, name).breakdown.highlights) for name in columns if name != "shop"]
    return {
        "all": whole[..., [truth.sum(axis=0).argmin()]] if make is with_a_rare_class else whole,
        "each shop": checked(results.breakdown.found, truth, labelled, np.array(shops)),
        "random": np.array([results.method == "sample"]),
        "alarms": np.array(alarms),
    }


def measure(title, draws):
    found = defaultdict(list)
    for seed in range(draws):
        for name, values in draw(*CASES[title], Random(seed)).items():
            found[name].append(values.reshape(3, -1) if values.ndim > 1 else values)
    cells = [title, f"{100 * np.mean(found['random']):.0f}"]
    for part in "all", "each shop":
        covered, width, wilsons = np.hstack(found[part]).mean(axis=1)
        cells += [f"{100 * covered:.1f}", f"{width / wilsons:.2f}"]
    return *cells, f"{100 * np.mean(found['alarms']):.1f}"


if __name__ == "__main__":
    header = ["Rows", "Taken as random, %", "Covered, %", "Width against Wilson's", "By shop: covered, %"]
    draws = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    print_table([*header, "By shop: width", "False alarms, %"], [measure(title, draws) for title in CASES])
