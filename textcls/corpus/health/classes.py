"""Classes that cannot be learned well, and labels that are not one class."""

import re
from collections.abc import Collection, Iterator

from textcls.corpus.edits import Edit
from textcls.corpus.health.findings import Finding, Remedy
from textcls.corpus.health.rows import Rows, ids
from textcls.i18n import Message

TINY = 5  # fewer texts than there are folds
LOPSIDED = 10
_NAMES_SHOWN = 5
_LIST_MARKS = re.compile(r"[,，;；|、\n]")
_ANY_MARKS = re.compile(r"[,，;；|、/+&\s]")  # these also occur inside names: `Sci/Tech`, `R&D`


def unseen_classes(rows: Rows) -> Iterator[Finding]:
    trained = rows.class_sizes(~rows.test)
    unseen = [name for name in rows.class_sizes(rows.test) if name not in trained]
    if trained and unseen:
        message = Message(
            "No model can predict a class that occurs only in the test set: {classes}.",
            classes=_listed(unseen),
        )
        yield _about_classes("test_only_classes", message, rows, unseen)


def class_sizes(rows: Rows) -> Iterator[Finding]:
    combined = set(_combinations(rows.targets.classes))  # these have a finding of their own
    sizes = {name: size for name, size in rows.class_sizes(~rows.test).items() if name not in combined}
    if tiny := [name for name, size in sizes.items() if size < TINY]:
        message = Message(
            "A class with fewer than {least} training texts is too small to learn and score: {classes}.",
            least=TINY,
            classes=_listed(tiny),
        )
        yield _about_classes("tiny_classes", message, rows, tiny)
    others = [name for name, size in sizes.items() if size >= TINY]
    if others and sizes[others[0]] >= LOPSIDED * sizes[others[-1]]:
        message = Message(
            "The class “{largest}” has {most:,} training texts and “{smallest}” has only {fewest:,}, "
            "so judge models by macro-F1 and not by accuracy.",
            largest=others[0],
            most=sizes[others[0]],
            smallest=others[-1],
            fewest=sizes[others[-1]],
        )
        yield Finding("imbalance", message, ids(rows.in_classes({others[-1]}) & ~rows.test))


def multiple_labels(rows: Rows) -> Iterator[Finding]:
    if combined := _combinations(list(rows.class_sizes(rows.usable))):
        message = Message(
            "A label that seems to name several classes is learned as a class of its own: {classes}.",
            classes=_listed(combined),
        )
        yield _about_classes("multiple_labels", message, rows, combined)


def _combinations(labels: Collection[str]) -> list[str]:
    """Labels that list another label, or that consist of nothing but other labels."""
    known = {_bare(label) for label in labels}

    def is_combination(label: str) -> bool:
        listed, pieces = (set(map(_bare, marks.split(label))) - {""} for marks in (_LIST_MARKS, _ANY_MARKS))
        return (len(listed) > 1 and not listed.isdisjoint(known)) or (len(pieces) > 1 and pieces <= known)

    return list(filter(is_combination, labels))


def _bare(label: str) -> str:
    return label.strip(" []'\"").casefold()


def _about_classes(code: str, message: Message, rows: Rows, names: list[str]) -> Finding:
    remedy = None
    if len(rows.class_sizes(~rows.test).keys() - names) >= 2:  # something must be left to tell apart
        title = Message("Leave out {classes}", classes=_listed(names))
        remedy = Remedy(title, tuple(Edit("leave_out", name) for name in names))
    return Finding(code, message, ids(rows.in_classes(set(names))), remedy)


def _listed(names: list[str]) -> str:
    shown = ", ".join(f"“{name}”" for name in names[:_NAMES_SHOWN])
    return shown if len(names) <= _NAMES_SHOWN else f"{shown} (+{len(names) - _NAMES_SHOWN})"
