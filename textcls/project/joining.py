"""More labelled texts for a corpus. A corpus never changes, so they make a new project."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from textcls.corpus.corpus import Cell, Corpus, Label
from textcls.corpus.edits import Edit
from textcls.project.experiments import all_edits
from textcls.project.project import Project
from textcls.project.store import ProjectStore
from textcls.project.stored_corpus import StoredCorpus


def joined_project(
    store: ProjectStore, old: Project, source: Iterable[Corpus], labels: Mapping[str, Label]
) -> Project:
    """The old rows keep their ids, sides and edits. The new ones follow, as rows that a model chose."""
    corpus, state = old.corpus(), old.state()
    texts, name, cells = tuple(labels), "", dict[str, Mapping[str, Cell]]()
    for batch in source:
        name, rows = batch.name, [row for row, text in enumerate(batch.texts) if text in labels]
        shared = batch.columns.keys() & corpus.columns.keys() - {corpus.receipt.label, *corpus.receipt.ticks}
        cells |= {batch.texts[row]: {column: batch.columns[column][row] for column in shared} for row in rows}
    project = store.create(
        StoredCorpus((), old.options(), _extended(corpus, name, {text: cells[text] for text in texts}))
    )
    for step in state.steps:
        if edits := all_edits([step]):
            project.record(edits)
    for key, deal in old.deals().items():
        project.keep_deal(key, deal + bytes(len(texts)))
    if test := old.test():
        project.set_test(StoredCorpus(old.files("test"), old.options("test"), test))
    project.set_settings(
        {key: value for key, value in state.settings.items() if key not in ("origin", "earlier")}
    )
    project.record([Edit("review", row, labels[text]) for row, text in enumerate(texts, len(corpus))])
    project.rename(f"{state.name} + {name}")
    return project


def _extended(corpus: Corpus, name: str, rows: Mapping[str, Mapping[str, Cell]]) -> Corpus:
    """`rows` has each new text with its cells in the columns that the corpus has too."""
    texts = tuple(rows)
    blank, first = (None,) * len(texts), corpus.receipt.text[:1]
    after = max(corpus.parents or [0]) + 1
    return replace(
        corpus,
        texts=corpus.texts + texts,
        labels=corpus.labels + blank,
        sources=corpus.sources + tuple(f"{name}:+{number}" for number in range(1, len(texts) + 1)),
        columns={
            column: cells + (texts if column in first else tuple(row.get(column) for row in rows.values()))
            for column, cells in corpus.columns.items()
        },
        sides=corpus.sides and corpus.sides + blank,
        parents=corpus.parents and (*corpus.parents, *range(after, after + len(texts))),
    )
