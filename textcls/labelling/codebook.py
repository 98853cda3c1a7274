"""The classes as the people who label see them: what each means, and its examples."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from msgspec import DecodeError, json

from textcls.corpus.edits import ORIGINS, Edit
from textcls.corpus.labels import classes_in, names_in
from textcls.experiment.experiment import Experiment

_EXAMPLES, _CANDIDATES, _SHORT, _LOOKED_AT = 2, 6, 40, 50_000


@dataclass(frozen=True)
class Entry:
    description: str = ""
    examples: tuple[str, ...] = ()


def describing(name: str, entry: Entry) -> Edit:
    return Edit("describe", name, json.encode(entry).decode())


def codebook(experiment: Experiment) -> dict[str, Entry]:
    """New classes come last and a renamed one keeps its place, so that no shortcut moves."""
    entries: dict[str, Entry | None] = dict.fromkeys(classes_in(experiment.own.labels))
    for edit in experiment.edits:
        match edit:
            case Edit("rename", str(old), str(new)) if old in entries:
                merged = entries.get(new) or entries[old]
                entries = {new if name == old else name: entry for name, entry in entries.items()} | {
                    new: merged
                }
            case Edit("leave_out", str(old)):
                entries.pop(old, None)
            case Edit("describe", str(name), str(written)):
                with suppress(DecodeError):
                    entries[name] = json.decode(written, type=Entry)
            case Edit(action, _, label) if action in ORIGINS:
                entries |= {name: None for name in names_in(label) if name not in entries}
    used = experiment.plan.targets[experiment.rows]
    present = {name for name, size in zip(used.classes, used.sizes, strict=True) if size}
    return {name: entry or Entry() for name, entry in entries.items() if entry or name in present}


def with_examples(experiment: Experiment) -> dict[str, Entry]:
    """A class without examples of the user's own shows the first short texts that got it, and it alone."""
    labelling, texts, found = experiment.labelling, experiment.own.texts, defaultdict[str, list[str]](list)
    for row in (
        chain(range(min(len(texts), _LOOKED_AT)), labelling.origins)
        if any(experiment.own.labels)
        else labelling.origins
    ):
        names = names_in(labelling.labels[row])
        if len(names) == 1 and len(found[names[0]]) < _CANDIDATES and texts[row] not in found[names[0]]:
            found[names[0]].append(texts[row])

    def first(name: str) -> tuple[str, ...]:
        return tuple(sorted(found[name], key=lambda text: len(text) > _SHORT)[:_EXAMPLES])

    return {
        name: replace(one, examples=one.examples or first(name)) for name, one in codebook(experiment).items()
    }
