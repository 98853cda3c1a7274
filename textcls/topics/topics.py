"""Topics with their names, sizes and typical texts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from textcls.analysis.terms import TermTable, term_table
from textcls.arrays import Floats, Ints
from textcls.corpus.corpus import Corpus
from textcls.corpus.targets import Targets
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.experiment.results import experiment_on
from textcls.topics.clustering import MOST_TOPICS, cluster, usual_count
from textcls.topics.sorting import NO_TOPIC, Sorting, revised
from textcls.topics.space import Space, make_space, unit

_TERMS, _IN_A_NAME, _EXAMPLES = 10, 3, 5


@dataclass(frozen=True, eq=False)
class Topic:
    id: int
    name: str
    size: int
    terms: tuple[str, ...]
    examples: tuple[str, ...]
    rows: Ints  # the most typical first


@dataclass(frozen=True, eq=False)
class Topics:
    topics: tuple[Topic, ...]  # the largest first
    assignments: tuple[int | None, ...]  # None for a row that was left out

    def to_dict(self) -> dict[str, Any]:
        topics = [
            {"id": t.id, "name": t.name, "size": t.size, "terms": list(t.terms), "examples": list(t.examples)}
            for t in self.topics
        ]
        return {"topics": topics, "assignments": list(self.assignments)}


def find_topics(
    corpus: Corpus, topics: int | None = None, within: str | None = None, **settings: Any
) -> Topics:
    """The themes of a corpus, or of the class `within`. Without a number of `topics`, one is chosen."""
    return topics_of(experiment_on(corpus, None, settings.pop("preset", None), settings), topics, within)


def topics_of(experiment: Experiment, count: int | None, within: str | None) -> Topics:
    rows, targets = experiment.rows, experiment.plan.targets
    if within is not None and within not in targets.classes:
        raise InputError(
            "There is no class “{name}”. There are: {names}.", name=within, names=", ".join(targets.classes)
        )
    return described(
        experiment, sort_rows(experiment, rows[targets[rows].rows_of(within)] if within else rows, count)
    )


def space_of(experiment: Experiment, rows: Ints) -> Space:
    inputs = experiment.feature_spec, experiment.counted, experiment.copies, rows.astype(np.int64).tobytes()
    return experiment.cache.run(make_space, *inputs, lasting=True)


def sort_rows(experiment: Experiment, rows: Ints, count: int | None) -> Sorting:
    if count is not None and not (isinstance(count, int | np.integer) and 2 <= count <= MOST_TOPICS):
        raise InputError("The number of topics must be a whole number from 2 to {most}.", most=MOST_TOPICS)
    space = space_of(experiment, rows)
    topics = experiment.cache.run(
        cluster, space, count or experiment.cache.run(usual_count, space, lasting=True), keep=8, lasting=True
    )
    return Sorting.of(len(experiment.own), rows, topics)


def space_behind(experiment: Experiment, sorting: Sorting) -> Space:
    return space_of(experiment, np.flatnonzero(sorting.topics(len(experiment.own)) != NO_TOPIC))


def described(experiment: Experiment, sorting: Sorting) -> Topics:
    inputs = space_behind(experiment, sorting), sorting, experiment.own, term_table(experiment)
    return experiment.cache.run(_described, *inputs, keep=4, lasting=True)


def _described(space: Space, sorting: Sorting, corpus: Corpus, table: TermTable) -> Topics:
    topics, names = revised(sorting, len(corpus))
    topics[np.setdiff1d(space.rows, table.rows)] = NO_TOPIC  # removed since
    rows = np.flatnonzero(topics != NO_TOPIC)
    if not len(rows):
        return Topics((), (None,) * len(corpus))
    targets = Targets(("",) * (topics.max() + 1), topics[rows])
    once = np.unique(space.spellings[rows], return_index=True)[1]
    terms, typical = (
        _marking_terms(table, rows[once], targets[once]),
        _typicality(space, rows, targets, topics),
    )
    ranked = rows[np.argsort(-typical, kind="stable")]
    found: list[Topic] = []
    for number in np.argsort(-targets.sizes, kind="stable")[: np.count_nonzero(targets.sizes)].tolist():
        own = ranked[topics[ranked] == number]
        examples = tuple(dict.fromkeys(corpus.texts[row] for row in distinct_rows(space, own)[:_EXAMPLES]))
        name = names.get(number) or _name(terms[number], number, {topic.name for topic in found})
        found.append(Topic(number, name, len(own), terms[number], examples, own))
    return Topics(tuple(found), tuple(None if topic == NO_TOPIC else topic for topic in topics.tolist()))


def distinct_rows(space: Space, rows: Ints) -> Ints:
    return rows[np.sort(np.unique(space.spellings[rows], return_index=True)[1])]


def _marking_terms(table: TermTable, rows: Ints, topics: Targets) -> list[tuple[str, ...]]:
    """Those that are both common in a topic and commoner there than elsewhere."""
    held = topics.sums(table.of(rows).sign()).tocsc()
    overall, found = np.asarray(held.sum(axis=1)).ravel() / len(rows), []
    for number, size in enumerate(topics.sizes.tolist()):
        column, weights = held[:, number], np.zeros(len(overall))
        weights[column.indices] = column.data * np.log(column.data / size / overall[column.indices]) + 1e-9
        found.append(tuple(term.term for term in table.ranked(weights, _TERMS)))
    return found


def _typicality(space: Space, rows: Ints, targets: Targets, topics: Ints) -> Floats:
    """The cosine to the middle of the row's topic."""
    sampled = topics[space.sample.rows]
    members = Targets(targets.classes, sampled[sampled != NO_TOPIC]).members
    centres = unit(members.T @ space.points[sampled != NO_TOPIC])
    return space.judged(rows, lambda part, _, points: (points * centres[topics[part]]).sum(axis=1))


def _name(terms: tuple[str, ...], number: int, taken: set[str]) -> str:
    chosen: list[str] = []
    # A lone character says less than a word, so it gives up two places.
    for term in sorted(terms, key=lambda term: terms.index(term) + 2.5 * (len(term) == 1)):
        if not any(term in other or other in term for other in chosen):
            chosen.append(term)
    name = "·".join(chosen[:_IN_A_NAME])
    return name if name and name not in taken else f"{name} {number + 1}".strip()
