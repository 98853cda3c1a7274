"""How do I get enough labels, fast?"""

from functools import partial

from textcls.i18n import _
from textcls.ui import session
from textcls.ui.label import codebook, many, one_by_one, review
from textcls.ui.sections import open_workspace, tabs

if session.workspace() is None and session.attachment("texts").revision:
    review.section(None)
else:
    work = open_workspace()
    tabs(
        "label-tabs",
        {
            _("One by one"): partial(one_by_one.section, work),
            _("Search, then label many"): partial(many.section, work),
            _("Codebook"): partial(codebook.section, work),
            _("Review"): partial(review.section, work),
        },
    )
