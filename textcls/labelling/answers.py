"""Saves what was decided on the card.

The browser repeats an answer until it is saved, which changes nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from textcls.corpus.corpus import Label
from textcls.corpus.edits import EARLIER, Edit
from textcls.corpus.labels import label_set
from textcls.corpus.stale_edits import check_unchanged
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.project.experiments import record_as_seen, resume
from textcls.project.project import Project


@dataclass(frozen=True)
class Decision:
    action: Literal["label", "draw", "pick", "review", "skip"]
    label: Label = None

    def edit(self, row: int) -> Edit:
        return Edit(self.action, row, label_set(self.label) if isinstance(self.label, tuple) else self.label)


@dataclass(frozen=True)
class Answer:
    seen: Label  # the row's label when it was offered
    now: Decision | None  # None once it has been taken back
    before: tuple[Decision, ...] = ()  # taken back, though perhaps saved


def save_answers(project: Project, experiment: Experiment, answers: Mapping[int, Answer]) -> None:
    """Each is a step of its own.

    One that another tab has forestalled is declined, and the others are saved.
    """
    state, fresh, refusal = project.state(), [], None
    latest = {edit.target: step for step in state.steps for edit in step.edits}
    present = resume(experiment, state)
    for row, answer in answers.items():
        step, wanted = latest.get(row), answer.now and answer.now.edit(row)
        if step and not _still_stands(step.edits[0], row, present):
            step = None
        if step and step.edits == (wanted,):
            continue
        if step and step.edits in [(decision.edit(row),) for decision in answer.before]:
            project.undo(step.id)
        if answer.now:
            fresh.append((answer.now.edit(row), answer.seen))
    now = resume(experiment, project.state())
    for edit, seen in fresh:
        try:
            if isinstance(edit.target, int) and 0 <= edit.target < len(now.own):
                check_unchanged(edit.target, seen, now.labelling)
            record_as_seen(project, now, [edit])
        except InputError as error:
            refusal = error
    if refusal:
        raise refusal


def _still_stands(edit: Edit, row: int, present: Experiment) -> bool:
    """A row that is being asked again may get the same answer, which is then no repetition."""
    return row in present.skipped if edit.action == "skip" else present.labelling.origins.get(row) != EARLIER
