"""What are the labels of my new texts, and which can I trust?"""

from functools import partial

from textcls.i18n import _
from textcls.ui import session
from textcls.ui.predict import files, model, typed
from textcls.ui.sections import tabs

work = session.workspace()
if classifier := model.choose_model(work):
    precision = model.choose_precision(work, classifier)
    typed.answers(work, classifier, precision)
    tabs(
        "predict-tabs",
        {
            _("Label many texts"): partial(files.label_many, work, classifier, precision),
            _("How reliable is it?"): partial(model.reliability, classifier),
            _("Save or load a model"): partial(model.model_file, work, classifier),
        },
    )
