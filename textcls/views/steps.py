"""Edits and tried settings, in words."""

from collections.abc import Mapping
from typing import Any

from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Edit
from textcls.i18n import _
from textcls.project.project import Step
from textcls.views.wording import excerpt, label_name, option_name, setting_name


def describe_changes(changes: Mapping[str, Any]) -> str:
    values = {name: len(value) if isinstance(value, tuple) else value for name, value in changes.items()}
    return "; ".join(f"{setting_name(name)}: {option_name(value)}" for name, value in values.items()) or _(
        "The first settings"
    )


def describe_step(step: Step, corpus: Corpus) -> str:
    if not step.edits:
        return "—"
    first = _describe_edit(step.edits[0], corpus)
    return (
        first
        if len(step.edits) == 1
        else _("{first}, and {more:,} more", first=first, more=len(step.edits) - 1)
    )


def _describe_edit(edit: Edit, corpus: Corpus) -> str:
    target = excerpt(corpus.texts[edit.target], 24) if isinstance(edit.target, int) else edit.target
    word_list = setting_name(str(edit.target))
    match edit.action:
        case "keep":
            return _("kept the label of “{text}”", text=target)
        case "remove":
            return _("removed “{text}”", text=target)
        case "rename":
            return _("renamed {old} to {new}", old=target, new=edit.value)
        case "leave_out":
            return _("left out the class {name}", name=target)
        case "skip":
            return _("skipped “{text}”", text=target)
        case "unskip":
            return _("offered the skipped texts again")
        case "describe":
            return _("described the class {name}", name=target)
        case "keep_rule" | "drop_rule":
            return _("changed the rules of {name}", name=target)
        case "several":
            return _("allowed several labels per text")
        case "test":
            return _("made {name} the test corpus", name=target) if target else _("removed the test corpus")
        case "add":
            return _("{list}: added {entry}", list=word_list, entry=edit.value)
        case "drop":
            return _("{list}: dropped {entry}", list=word_list, entry=edit.value)
    return _("labelled “{text}” as {label}", text=target, label=label_name(edit.value) or _("unlabelled"))
