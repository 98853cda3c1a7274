"""The health check."""

from textcls.corpus.copies import Copies
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Labelling
from textcls.corpus.health import classes, damage, leaks, repeats
from textcls.corpus.health.findings import Finding
from textcls.corpus.health.rows import rows_of


def check_health(
    corpus: Corpus, labelling: Labelling, copies: Copies, own: int, phrases: tuple[str, ...] = ()
) -> tuple[Finding, ...]:
    """What is wrong with a corpus, the gravest first.

    The rows from `own` on are a separate test corpus, and no remedy edits them. `phrases` are what cleaning
    already cuts out.
    """
    if not len(corpus):
        return ()
    rows = rows_of(corpus, labelling, copies, own)
    return (
        *leaks.label_leak(rows, phrases),
        *classes.unseen_classes(rows),
        *classes.multiple_labels(rows),
        *damage.garbled_texts(rows),
        *repeats.overlap_with_test(rows),
        *repeats.conflicting_labels(rows),
        *repeats.duplicates(rows),
        *repeats.near_duplicates(rows),
        *classes.class_sizes(rows),
        *damage.empty_texts(rows),
    )
