"""Renaming and merging classes."""

import re
from collections.abc import Iterable, Sequence

from textcls.corpus.corpus import Label
from textcls.corpus.edits import Edit
from textcls.corpus.labels import classes_in, label_key
from textcls.errors import InputError


def spelled_like(name: str, classes: Iterable[str]) -> str:
    """The class that differs from this name only in case or surrounding space, or else the name."""
    name = name.strip()
    return next((known for known in classes if label_key(known) == label_key(name)), name)


def naming_edits(labels: Iterable[Label], lines: Sequence[str]) -> tuple[Edit, ...]:
    """Applies a list of names: `label name` pairs, or a name per line for classes numbered from 0 or 1."""
    classes = classes_in(labels)
    pairs = dict(
        pair for line in lines if len(pair := re.split(r"\s*[\t,:=，： ]\s*", line, maxsplit=1)) == 2
    )
    if pairs.keys() & set(classes):
        return _renames({old: pairs[old] for old in classes if pairs.get(old)})
    numbers = [int(name) for name in classes if name.isdecimal() and len(name) < 10]
    if numbers and len(numbers) == len(classes):
        first = 1 if min(numbers) >= 1 and max(numbers) == len(lines) else 0
        if max(numbers) - first < len(lines):
            return _renames({old: lines[int(old) - first] for old in classes})
    raise InputError(
        "The list of names does not fit the classes. Give a name per line for classes numbered from 0 "
        "or 1, "
        "or a label and its name on each line."
    )


def _renames(names: dict[str, str]) -> tuple[Edit, ...]:
    """Edits apply in turn, so a name that another class still has is reached by way of a free one."""
    taken = {old: new for old, new in names.items() if new in names and new != old}
    first = (Edit("rename", old, f"{new} ({old})\t" if old in taken else new) for old, new in names.items())
    return (*first, *(Edit("rename", f"{new} ({old})\t", new) for old, new in taken.items()))
