"""Finding planted wrong labels, and labelling in the offered order against a random one."""

from dataclasses import replace

import numpy as np

from benchmarks.shared import halves, print_table
from textcls.analysis.next_labels import next_offers
from textcls.analysis.suspects import audit
from textcls.corpus.edits import Edit
from textcls.evaluation.metrics import Scores
from textcls.experiment.experiment import Experiment
from textcls.experiment.settings import Settings
from textcls.prediction.training import fit_classifier

SEEDS, BUDGET = range(5), 1_000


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
    """Macro-F1 on the test file of the saved model. The offered test rows count against the budget."""
    corpus = halves("thucnews")[0]
    offered = start = Experiment(replace(corpus, labels=(None,) * len(corpus)), settings=Settings(seed=seed))
    while len(offered.edits) < BUDGET:
        batch = (
            Edit("pick" if o.suggestion else "label", o.row, corpus.labels[o.row])
            for o in next_offers(offered)
        )
        offered = replace(offered, edits=(*offered.edits, *batch))
    rows = np.random.default_rng(seed).choice(len(corpus), BUDGET, replace=False).tolist()
    random = replace(start, edits=tuple(Edit("label", row, corpus.labels[row]) for row in rows))
    return [test_score(experiment) for experiment in (offered, random)]


def test_score(experiment):
    classifier, test = fit_classifier(experiment), halves("thucnews")[1]
    truth = np.array([classifier.classes.index(label) for label in test.labels])
    return 100 * Scores.of(classifier.classes, truth, classifier.classify(test.texts).classes).macro_f1


if __name__ == "__main__":
    offered, random = np.transpose([offered_and_random(seed) for seed in SEEDS])
    rows = {
        "Flipped rows among the top 1,000 suspects, %": [planted_share(seed) for seed in SEEDS],
        "Macro-F1 at 1,000 labels, in the offered order": offered,
        "The same in random order": random,
        "Gain": offered - random,
    }
    print_table(
        ["Seed", *SEEDS, "mean"],
        [[title, *(f"{v:.1f}" for v in (*values, np.mean(values)))] for title, values in rows.items()],
    )
