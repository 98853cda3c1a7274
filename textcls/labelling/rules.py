"""Labelling many rows at once, and the searches that are kept for it."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from msgspec import DecodeError, json

from textcls.arrays import Ints
from textcls.corpus.corpus import Label
from textcls.corpus.edits import ORIGINS, Edit, Origin
from textcls.corpus.labels import label_set, names_in
from textcls.experiment.experiment import Experiment
from textcls.labelling.search import Search, search_rows


@dataclass(frozen=True)
class Rule:
    label: str
    search: Search


@dataclass(frozen=True, eq=False)
class RuleRecord:
    matches: int
    checked: int  # of those, the rows that a person has labelled one by one
    agreed: int


def keeping(rule: Rule, keep: bool = True) -> Edit:
    return Edit("keep_rule" if keep else "drop_rule", rule.label, json.encode(rule.search).decode())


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
    rows = search_rows(experiment, rule.search)
    latest = {edit.target: edit.action for edit in experiment.edits if edit.action in ORIGINS}
    searched = [row for row, origin in latest.items() if origin in ("search", "rule")]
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

    return [Edit(origin, row, given(row)) for row in rows if name not in names_in(labels[row])]
