"""Texts to confirm at a glance, and to label as one step."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import convert

from textcls.arrays import Ints
from textcls.corpus.corpus import Label
from textcls.corpus.edits import Origin
from textcls.corpus.labels import names_in
from textcls.corpus.stale_edits import check_unchanged
from textcls.i18n import _
from textcls.labelling.rules import labelling_edits
from textcls.ui.actions import key
from textcls.ui.components import acting
from textcls.ui.tab_state import Workspace
from textcls.views.wording import excerpt, label_name


def checklist(
    work: Workspace,
    name: str,
    rows: Ints,
    label: str | None,
    origin: Origin,
    then: Callable[[], object] = bool,
) -> None:
    """What is saved is the class and the rows that were on screen. Unticks last while `name` does."""
    experiment, labels = work.experiment, work.experiment.labelling.labels

    def save(changes: Mapping[str, Any]) -> None:
        target, seen = (
            convert(changes["target"], str),
            dict(convert(changes["rows"], list[tuple[int, Label]])),
        )
        chosen = [
            row for row in seen if 0 <= row < len(experiment.own) and target not in names_in(labels[row])
        ]
        for row in chosen:
            check_unchanged(row, seen[row], experiment.labelling)
        work.record(*labelling_edits(experiment, chosen, target, origin))
        then()

    confirm = [
        _("Label these {count} as “{name}”", count=count, name=label) if label else _("Choose a class first")
        for count in range(len(rows) + 1)
    ]
    lines = [
        {
            "id": row,
            "content": excerpt(experiment.own.texts[row], 160),
            "seen": labels[row],
            "label": label_name(labels[row]),
        }
        for row in rows.tolist()
    ]
    words = {"confirm": confirm, "all": _("All"), "saving": _("Saving…")}
    acting(
        "checklist",
        key(f"checklist-{origin}"),
        {"name": name, "rows": lines, "target": label, "words": words},
        save,
    )
