"""Which labels are wrong, and what should I label next?"""

from functools import partial

from textcls.i18n import _
from textcls.ui.improve import changes, labelling, suspects, words
from textcls.ui.sections import open_workspace, tabs

work = open_workspace()
tabs(
    "improve-tabs",
    {
        _("Suspect labels"): partial(suspects.suspect_labels, work),
        _("Label next"): partial(labelling.label_next, work),
        _("New words"): partial(words.suggestions, work),
        _("Changes"): partial(changes.log, work),
    },
    first=0 if any(work.experiment.own.labels) else 1,
)
