"""Which settings matter, and would it hold with another seed?"""

from functools import partial

from textcls.i18n import _
from textcls.ui.experiments import coders, studies
from textcls.ui.sections import open_workspace, tabs

work = open_workspace()
tabs(
    "experiments-tabs",
    {
        _("Studies"): partial(studies.section, work),
        _("Agreement between coders"): partial(coders.section, work),
    },
)
