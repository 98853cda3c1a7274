"""The classes as the people who label see them: what each means, its examples, and its rules."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from msgspec import DecodeError, json

from textcls.arrays import Ints
from textcls.corpus.corpus import Label
from textcls.corpus.edits import ORIGINS, Edit, Origin
from textcls.corpus.labels import classes_in, label_set, names_in
from textcls.experiment.experiment import Experiment
from textcls.labelling.search import Search, search_rows

_EXAMPLES, _CANDIDATES, _SHORT, _LOOKED_AT = 2, 6, 40, 50_000


@dataclass(frozen=True)
class Entry:
    description: str = ""
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rule:
    label: str
    search: Search


@dataclass(frozen=True, eq=False)
class RuleRecord:
    matches: int
    checked: int  # of those, the rows that a person has labelled one by one
    agreed: int


def describing(name: str, entry: Entry) -> Edit:
    return Edit("describe", name, json.encode(entry).decode())


def keeping(rule: Rule, keep: bool = True) -> Edit:
    return Edit("keep_rule" if keep else "drop_rule", rule.label, json.encode(rule.search).decode())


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


def rules(experiment: Experiment) -> tuple[Rule, ...]:
    kept: list[Rule] = []
    for edit in experiment.edits:
        match edit:
            case Edit("keep_rule" | "drop_rule", str(name), str(written)):
                with suppress(DecodeError):
                    rule = Rule(name, json.decode(written, type=Search))
                    kept = [other for other in kept if other != rule] + [rule] * (edit.action == "keep_rule")
            case Edit("rename", old, str(new)):
                kept = [replace(rule, label=new) if rule.label == old else rule for rule in kept]
            case Edit("leave_out", old):
                kept = [rule for rule in kept if rule.label != old]
    return tuple(dict.fromkeys(kept))


def record_of(experiment: Experiment, rule: Rule) -> RuleRecord:
    """Rows that a search has labelled would agree with it by themselves, so they do not count."""
    rows, origins = search_rows(experiment, rule.search), experiment.labelling.origins
    searched = [row for row, origin in origins.items() if origin in ("search", "rule")]
    targets = experiment.plan.targets[rows[~np.isin(rows, searched)]]
    return RuleRecord(len(rows), int(targets.labelled.sum()), int(targets.rows_of(rule.label).sum()))


def open_to(experiment: Experiment, rows: Ints, name: str | None, relabel: bool = False) -> Ints:
    """Those that could be given this class: with one label per text, only unlabelled ones or to `relabel`."""
    targets = experiment.plan.targets[rows]
    return rows[~targets.rows_of(name or "") if targets.several or relabel else ~targets.labelled]


def labelling_edits(experiment: Experiment, rows: list[int], name: str, origin: Origin) -> list[Edit]:
    labels, several = experiment.labelling.labels, experiment.labelling.several

    def given(row: int) -> Label:
        return label_set([*names_in(labels[row]), name]) if several else name

    return [
        Edit(origin if labels[row] is None or not several else "label", row, given(row))
        for row in rows
        if name not in names_in(labels[row])
    ]
