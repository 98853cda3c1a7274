"""Edits that were decided on one state of a project, and arrive at another."""

from collections.abc import Sequence

from textcls.corpus.corpus import Corpus, Label
from textcls.corpus.edits import Edit, Labelling, replay
from textcls.corpus.label_sets import label_text
from textcls.corpus.labels import classes_in, names_in
from textcls.errors import InputError
from textcls.i18n import Message


def is_still_wanted(corpus: Corpus, seen: Sequence[Edit], now: Sequence[Edit], edits: Sequence[Edit]) -> bool:
    """False for a repeat of the latest edits. Refuses edits whose target is no longer as it was seen."""
    if tuple(now[-len(edits) :]) == tuple(edits) and len(now) > len(seen):
        return False
    before, after = replay(corpus, seen), replay(corpus, now)
    gone = set(classes_in(before.labels)) - set(classes_in(after.labels))
    for edit in edits:
        if isinstance(edit.target, int) and 0 <= edit.target < len(corpus):
            check_unchanged(edit.target, before.labels[edit.target], after, edit.target in before.removed)
        if edit.action not in ("add", "drop") and (missing := gone & {edit.target, *names_in(edit.value)}):
            raise _declined(Message("the class “{name}” has been renamed or left out", name=missing.pop()))
    return True


def check_unchanged(row: int, seen: Label, after: Labelling, was_removed: bool = False) -> None:
    if row in after.removed and not was_removed:
        raise _declined(Message("that text has been removed"))
    if (label := after.labels[row]) is None and seen is not None:
        raise _declined(Message("that text has lost its label"))
    if (label is None, names_in(label)) != (seen is None, names_in(seen)):
        raise _declined(Message("that text has been labelled “{label}”", label=label_text(label)))


def _declined(change: Message) -> InputError:
    return InputError(
        "Your change was not saved, because {change} meanwhile, perhaps in another tab. The page now "
        "shows the present state.",
        change=change,
    )
