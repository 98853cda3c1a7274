"""Finding planted wrong labels, and labelling in the offered order against a random one."""

from dataclasses import replace

import numpy as np

from benchmarks.shared import halves, print_table
from textcls.analysis.suspects import audit
from textcls.corpus.edits import Edit
from textcls.evaluation.metrics import Scores
from textcls.experiment.experiment import Experiment
from textcls.experiment.settings import Settings
from textcls.labelling.offers import next_offers, picks_of
from textcls.prediction.training import fit_classifier

SEEDS, BUDGET = range(4), 1_000


def planted_share(seed):
    """The share of flipped rows among the 1,000 top suspects, with a tenth of the labels flipped."""
    corpus, random = halves("thucnews")[1], np.random.default_rng(seed)
    labels, flipped = (
        list(corpus.labels),
        set(random.choice(len(corpus), len(corpus) // 10, replace=False).tolist()),
    )
    for row in sorted(flipped):
        labels[row] = str(random.choice(sorted(set(corpus.labels) - {labels[row]})))
    suspects = audit(Experiment(replace(corpus, labels=tuple(labels))), len(flipped))
    return 100 * np.mean([suspect.row in flipped for suspect in suspects])


def offered_and_random(seed):
    """Of the saved model on the test file: macro-F1, and with 90% asked for, the shares filed and right."""
    corpus = halves("thucnews")[0]
    offered = start = Experiment(replace(corpus, labels=(None,) * len(corpus)), settings=Settings(seed=seed))
    while len(offered.edits) < BUDGET:
        picks = picks_of(offered, fit_classifier(offered, to_suggest=True)) if offered.edits else ()
        batch = (Edit(o.origin, o.row, corpus.labels[o.row]) for o in next_offers(offered, picks))
        offered = replace(offered, edits=(*offered.edits, *batch))
    drawn = next_offers(start, size=BUDGET)
    random = replace(start, edits=tuple(Edit("draw", o.row, corpus.labels[o.row]) for o in drawn))
    return [*on_the_test_file(offered), on_the_test_file(random)[0]]


def on_the_test_file(experiment):
    classifier, test = fit_classifier(experiment), halves("thucnews")[1]
    truth, said = (
        np.array(list(map(classifier.classes.index, test.labels))),
        classifier.classify(test.texts, 0.9),
    )
    filed, right = ~said.needs_review, said.classes == truth
    macro_f1 = Scores.of(classifier.classes, truth, said.classes).macro_f1
    return 100 * np.array([macro_f1, filed.mean(), right[filed].sum() / max(filed.sum(), 1)])


if __name__ == "__main__":
    offered, filed, right, random = np.transpose([offered_and_random(seed) for seed in SEEDS])
    rows = {
        "Flipped rows among the top 1,000 suspects, %": [planted_share(seed) for seed in SEEDS],
        "Macro-F1 at 1,000 labels, in the offered order": offered,
        "The same in random order": random,
        "Gain": offered - random,
        "Filed when 90% is asked for, %": filed,
        "Of those, right, %": right,
    }
    print_table(
        ["Seed", *SEEDS, "mean"],
        [[title, *(f"{v:.1f}" for v in (*values, np.mean(values)))] for title, values in rows.items()],
    )
