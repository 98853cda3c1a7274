"""Which labels and word cuts are wrong?"""

from functools import partial

from textcls.i18n import _
from textcls.ui.improve import changes, suspects, words
from textcls.ui.sections import open_workspace, tabs

work = open_workspace()
tabs(
    "improve-tabs",
    {
        _("Suspect labels"): partial(suspects.suspect_labels, work),
        _("New words"): partial(words.suggestions, work),
        _("Changes"): partial(changes.log, work),
    },
)
