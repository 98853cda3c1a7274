"""A small stand-in for a large corpus."""

from random import Random

from textcls.corpus.corpus import Corpus
from textcls.experiment.experiment import Experiment

_LARGE = 5_000_000  # characters
_TEXTS, _LONGEST = 600, 400


def is_large(corpus: Corpus) -> bool:
    return sum(map(len, corpus.texts)) >= _LARGE


def sampled(experiment: Experiment) -> Experiment | None:
    """The starts of some labelled texts, by their words alone. None where the whole is quick enough."""
    texts, labels = experiment.own.texts, experiment.labelling.labels
    rows = [row for row in range(len(texts)) if labels[row] is not None]
    if len(rows) < 2 * _TEXTS or not is_large(experiment.own):
        return None
    rows = Random(0).sample(rows, _TEXTS)
    corpus = Corpus(
        "", tuple(texts[row][:_LONGEST] for row in rows), tuple(labels[row] for row in rows), ("",) * _TEXTS
    )
    return Experiment(corpus, settings=experiment.settings).changed(
        features="words", encoder=None, group=None
    )
