"""A corpus and its separate test corpus as one run of rows."""

from dataclasses import replace

from textcls.corpus.corpus import Corpus, Side
from textcls.corpus.label_sets import respelled
from textcls.corpus.labels import classes_in


def with_test(corpus: Corpus, test: Corpus | None) -> Corpus:
    """The test rows follow the corpus's own, which keep their ids and all train."""
    if test is None:
        return corpus
    classes, several = classes_in(corpus.labels), corpus.multilabel or test.multilabel
    trained: tuple[Side, ...] = ("train",)
    tested: tuple[Side, ...] = ("test",)
    parents = None
    if corpus.parents or test.parents:
        own, other = corpus.parents or range(len(corpus)), test.parents or range(len(test))
        after = max(own) + 1
        parents = (*own, *(after + parent for parent in other))
    return replace(
        corpus,
        texts=corpus.texts + test.texts,
        labels=respelled(corpus.labels + test.labels, classes, several),
        sources=corpus.sources + test.sources,
        columns={
            name: cells + test.columns.get(name, (None,) * len(test))
            for name, cells in corpus.columns.items()
        },
        sides=trained * len(corpus) + tested * len(test),
        parents=parents,
    )
