"""What is known of every row: a person's label, a model's probabilities, or both."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.copies import find_copies
from textcls.corpus.corpus import Cell, Corpus, Label
from textcls.corpus.edits import EARLIER
from textcls.corpus.label_sets import respelled
from textcls.corpus.labels import classes_in, names_in
from textcls.corpus.targets import Targets
from textcls.corpus.train_test_split import FOLDS
from textcls.errors import InputError
from textcls.evaluation.calibration import Calibration
from textcls.evaluation.set_calibration import calibration_of
from textcls.evaluation.thresholds import fit_thresholds
from textcls.evaluation.validation import Dataset
from textcls.experiment.experiment import Experiment
from textcls.i18n import Message
from textcls.models.protocol import ModelSpec
from textcls.prediction.classifier import Classifier
from textcls.prediction.training import choose, fit_classifier
from textcls.results.randomness import looks_random
from textcls.threads import map_threads

FEWEST_RANDOM = 20
_ROWS_AT_ONCE, _MOST_CALIBRATED = 50_000, 10_000


@dataclass(frozen=True, eq=False)
class Census:
    """Per row, unless it says otherwise. No row's probabilities come from a model that saw its label."""

    corpus: Corpus
    rows: Ints  # in the corpus
    given: Targets
    said: Targets
    probabilities: Floats  # (rows, classes)
    origins: Mapping[int, str]  # by row of the corpus, for labels that the file did not bring
    population: Mask  # what the sample was drawn from
    sample: Mask  # the rows that were labelled at random, if there are enough
    families: Ints  # equal for copies
    calibration: Calibration | None  # None where every row has a label
    biased_file: bool = False  # its own labels are no random sample
    unlearned: int = 0  # the last so many classes, which people gave and the model does not know
    unasked: tuple[str, ...] = ()  # classes that came after the sample; all, if every label is a pick
    fresh: Mask | None = None  # the rows that were drawn since, if there are enough

    @property
    def classes(self) -> tuple[str, ...]:
        return self.given.classes

    @cached_property
    def values(self) -> Floats:
        """(rows, classes): a person's label where there is one, and else the probabilities."""
        values, known = self.probabilities.copy(), self.given.labelled
        values[known] = self.given[known].mask
        return values

    def column(self, name: str) -> Sequence[Cell]:
        cells = self.corpus.columns[name]
        return cells if len(cells) == len(self.rows) else [cells[row] for row in self.rows.tolist()]

    def label(self, place: int) -> Label:
        known = self.given if self.given.numbers[place] >= 0 else self.said
        return known.label(place) if known.numbers[place] >= 0 else None  # a blank text gets no answer

    def origin(self, place: int) -> str:
        return self.origins.get(int(self.rows[place]), "file") if self.given.numbers[place] >= 0 else "model"

    def typical(self, name: str, among: Mask | None = None) -> Ints:
        """The places of the rows of a class, the likeliest first."""
        has = np.where(self.given.labelled, self.given.rows_of(name), self.said.rows_of(name))
        places = np.flatnonzero(has if among is None else has & among)
        return places[np.argsort(-self.probabilities[places, self.classes.index(name)], kind="stable")]


def census_of(experiment: Experiment) -> Census:
    """A separate test corpus is no part of it."""
    own = replace(experiment, test=None)
    rows, plan, origins = own.rows, own.plan, own.labelling.origins
    given, families = plan.targets[rows], plan.split.copies.counted_as[rows]
    if len(rows) and given.labelled.all():
        nobody, values = np.zeros(len(rows), bool), given.mask.astype(np.float32)
        return Census(own.own, rows, given, given, values, origins, ~nobody, nobody, families, None)
    is_fresh, is_earlier = (
        np.isin(rows, [r for r, o in origins.items() if o == how]) for how in ("draw", EARLIER)
    )
    is_drawn, is_picked = is_fresh | is_earlier, np.isin(rows, list(own.labelling.picked)) & ~is_earlier
    scores = _cross_fitted(own.dataset, own.params(choose(own)), rows)
    judged = np.flatnonzero(given.labelled & ~is_picked)
    only_picks = len(judged) < FEWEST_RANDOM and bool(is_picked.any())
    judged = np.flatnonzero(given.labelled) if only_picks else judged
    judged = judged[np.argsort(plan.split.groups[rows[judged]], kind="stable")][:_MOST_CALIBRATED]
    if given.several:
        scores = fit_thresholds(scores[judged], given[judged].mask).apply(scores)
    calibration = calibration_of(scores[judged], given[judged], np.ones(len(judged)), given[given.labelled])
    probabilities = calibration.probabilities(scores).astype(np.float32)
    from_file = given.labelled & ~is_picked & ~is_drawn
    is_fair = looks_random(own.own, rows, from_file, given, probabilities, own.words.matrix[rows], families)
    late = own.labelling.late_classes if (is_earlier | from_file).any() else ()
    sample = is_drawn | (from_file & is_fair)
    return Census(
        own.own,
        rows,
        given,
        _as_predicted(experiment, given),
        probabilities,
        origins,
        ~from_file | is_fair,
        sample & (sample.sum() >= FEWEST_RANDOM),
        families,
        calibration,
        not is_fair,
        unasked=tuple(name for name in given.classes if only_picks or name in late),
        fresh=is_fresh if is_fresh.sum() >= FEWEST_RANDOM else None,
    )


def _as_predicted(experiment: Experiment, given: Targets) -> Targets:
    """With Predict's answers for the rows without a label, so that both pages hand out the same labels."""
    classifier, rows = fit_classifier(experiment), experiment.rows[~given.labelled]
    said = classifier.decided(classifier.scores_of(classifier.vectorizer.vectors(experiment.counted, rows)))
    answers = (
        said.label(at) if experiment.own.texts[row].strip() else None for at, row in enumerate(rows.tolist())
    )
    return given.relabelled([None if has else next(answers) for has in given.labelled.tolist()])


def _cross_fitted(dataset: Dataset, params: ModelSpec, rows: Ints) -> Floats:
    """Every row, labelled or not, is scored by the model of the other folds. So the two kinds err alike."""
    plan, pool = dataset.plan, dataset.unlabelled
    # By copies alone, and by no label: a row's fold must say nothing of it, and a shop may be a whole group.
    folds, examples = plan.split.holders % FOLDS, plan.to_learn(plan.labelled)
    scores = np.zeros((len(rows), len(plan.classes)), np.float32)

    def score(fold: int) -> None:
        learned = examples[folds[examples] != fold]
        if not len(learned):
            raise InputError("Fewer than two classes have training texts. Label more texts.")
        others = pool and replace(pool, rows=pool.rows[folds[pool.rows] != fold])
        vectorizer, taught = replace(dataset, unlabelled=others).examples(learned)
        model, places = params.sized(len(learned)).fit(taught), np.flatnonzero(folds[rows] == fold)
        for part in np.array_split(places, len(places) // _ROWS_AT_ONCE + 1):
            scores[part] = model.scores(vectorizer.vectors(dataset.counted, rows[part]))

    map_threads(score, np.unique(folds[rows]).tolist(), Message("Labelling every row"))
    return scores


def census_of_file(classifier: Classifier, batches: Iterable[Corpus], reviews: Mapping[str, Label]) -> Census:
    """New texts, of which the model has seen none. Rows without a text are left out."""
    parts = list(batches)
    corpus = replace(
        parts[0],
        texts=tuple(text for part in parts for text in part.texts),
        labels=tuple(label for part in parts for label in part.labels),
        sources=tuple(source for part in parts for source in part.sources),
        columns={
            name: tuple(cell for part in parts for cell in part.columns[name]) for name in parts[0].columns
        },
    )
    rows = np.flatnonzero([bool(text.strip()) for text in corpus.texts])
    if not len(rows):
        raise InputError("{name} holds no texts. Check that it is the right file.", name=corpus.name)
    texts, several = [corpus.texts[row] for row in rows.tolist()], classifier.multilabel
    own = respelled([corpus.labels[row] for row in rows.tolist()], classifier.classes, several)
    known = [name in classifier.classes for label in own for name in names_in(label)]
    own = own if 2 * sum(known) >= len(known) else (None,) * len(rows)  # some other column
    origins = {
        int(rows[at]): "review"
        for at, text in enumerate(texts)
        if own[at] is None and reviews.get(text) is not None
    }
    labels = [reviews.get(text) if label is None else label for text, label in zip(texts, own, strict=True)]
    counted = classifier.vectorizer.count(texts)
    scores = classifier.scores_of(classifier.vectorizer.transform(counted))
    new = [name for name in classes_in(labels) if name not in classifier.classes]
    said = classifier.decided(scores).with_classes(new)
    probabilities = classifier.calibration.probabilities(scores).astype(np.float32)
    probabilities = np.pad(probabilities, [(0, 0), (0, len(new))])
    given = replace(said, numbers=np.full(len(rows), -1)).relabelled(labels)
    families = np.unique(find_copies(texts).families, return_inverse=True)[1]
    from_file = np.array([label is not None for label in own], bool)
    is_fair = looks_random(corpus, rows, from_file, given, probabilities, counted.words.matrix, families)
    sample = from_file & (is_fair and from_file.sum() >= FEWEST_RANDOM)
    return Census(
        corpus,
        rows,
        given,
        said,
        probabilities,
        origins,
        ~from_file | is_fair,
        sample,
        families,
        classifier.calibration,
        not is_fair,
        len(new),
    )
