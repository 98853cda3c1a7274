"""How is my text cut into words, and how do I correct that?"""

from functools import partial

from textcls.i18n import _
from textcls.ui.sections import open_workspace, tabs
from textcls.ui.segmentation import cleaning, cuts, lists

work = open_workspace()
text = cuts.choose_text(work)
cuts.three_modes(work, text)
cuts.options(work)
tabs(
    "segmentation-tabs",
    {
        _("Dictionary"): partial(lists.dictionary, work),
        _("Stop words"): partial(lists.stopwords, work),
        _("Cleaning"): partial(cleaning.steps, work, text),
    },
)
