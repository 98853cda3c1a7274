"""Which words mark each class?"""

from functools import partial

from textcls.i18n import _
from textcls.ui.first_look import first_look, terms
from textcls.ui.sections import folded, open_workspace, tabs
from textcls.ui.terms import lists, together, weighting

work = open_workspace()
with first_look(work, terms):
    lists.by_class(work)
lists.rules(work)
tabs(
    "terms-tabs",
    {
        _("Top terms"): partial(lists.top_terms, work),
        _("What sets a class apart"): partial(lists.contrast, work),
        _("A term in context"): partial(lists.in_context, work),
        **(
            {_("Labels together"): partial(together.pairs, work)} if work.experiment.labelling.several else {}
        ),
    },
)
folded(_("TF-IDF settings and downloads"), "weighting", weighting.settings, work)
