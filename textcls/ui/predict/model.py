"""The model in use: trained here or loaded, its promise, its reliability and its file."""

import streamlit as st

from textcls.api.predicting import class_guards, promise
from textcls.api.training import Choice, disclosure, fit_classifier
from textcls.charts.curves import reliability_chart
from textcls.classifier.classifier import Classifier
from textcls.classifier.loading import read_model
from textcls.classifier.writing import model_bytes
from textcls.corpus.corpus import File
from textcls.evaluation import calibration
from textcls.i18n import _
from textcls.models.family import FAMILIES
from textcls.report.tables import model_table
from textcls.report.wording import setting_name
from textcls.ui import session
from textcls.ui.controls import action, bound, pick, refusals, setting, uploader
from textcls.ui.desk import Workspace
from textcls.ui.literal import headline, note
from textcls.ui.sections import corpus_needed, labels_needed
from textcls.ui.session import compute
from textcls.ui.views import chart, download, table


def choose_model(work: Workspace | None) -> Classifier | None:
    """None after saying what is missing."""
    if loaded := session.kept().get("model"):
        name, classifier = loaded
        with st.container(horizontal=True, vertical_alignment="center"):
            note(
                _("Using the saved model {name}: {model}.", name=name, model=FAMILIES[classifier.name].title)
            )
            st.button(_("Close it"), on_click=action(session.kept().pop, "model", None), type="tertiary")
        assert isinstance(classifier, Classifier)
        return classifier
    if work:
        with refusals():
            return compute(fit_classifier, work.experiment, session.kept().get("model-choice", "best"))
        labels_needed()
    else:
        corpus_needed()
    _loader()
    return None


def choose_precision(work: Workspace | None, classifier: Classifier) -> float:
    top = st.container()
    left, right = st.columns(2, gap="large")
    hint = _("Texts of which the model is sure enough are filed. The rest are marked for you to review.")
    stored = work.state.settings.get("precision") if work else session.kept().get("precision")
    percent = stored if isinstance(stored, int) and 50 <= stored <= 99 else 95
    with left:
        bound(
            st.slider,
            _("How often must a filed label be right?"),
            "precision",
            percent,
            lambda new: (work.project.set_settings if work else session.kept().update)({"precision": new}),
            min_value=50,
            max_value=99,
            format="%d%%",
            help=hint,
        )
    if "model" not in session.kept():
        names: dict[Choice, str] = {"best": _("The better of naive Bayes and the SVM")}
        with right:
            pick(
                _("Model"),
                "model-choice",
                names | {name: str(family.title) for name, family in FAMILIES.items()},
            )
    with top:
        headline(promise(classifier, percent / 100))
        note(*class_guards(classifier, percent / 100))
    return percent / 100


def reliability(classifier: Classifier) -> None:
    bins = calibration.reliability(classifier.calibration.confidence, classifier.calibration.right)
    left, right = st.columns(2, gap="large")
    with left:
        note(
            _(
                "{model}, scored before it was fitted to every labelled row:",
                model=FAMILIES[classifier.name].title,
            )
        )
        table(model_table(classifier), "model-scores")
    with right:
        chart(reliability_chart(classifier.name, bins), "reliability", _("Reliability chart"))
        note(
            _("On the dotted line, 80% confidence is right 80% of the time."),
            _(
                "On validation, confidence and accuracy differ by {error:.1f} points on average.",
                error=100 * bins.error,
            ),
        )


def model_file(work: Workspace | None, classifier: Classifier) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        download(
            _("Download the model"),
            f"textcls-{classifier.name}.model",
            lambda: model_bytes(classifier),
            type="primary",
        )
        if revealed := disclosure(classifier):
            st.warning(str(revealed), icon=":material/warning:")
        else:
            note(_("The file holds no training text, and no term that one text alone has, such as a name."))
        if work and "model" not in session.kept() and not classifier.documents:
            hint = _("With few texts this can add a point or two. The file can then confirm a name in them.")
            setting(work, st.toggle, setting_name("keep_rare_terms"), "keep_rare_terms", help=hint)
    with right:
        _loader()


def _loader() -> None:
    def load(files: tuple[File, ...]) -> None:
        session.kept()["model"] = files[0].name, read_model(files[0])

    uploader(_("Load a saved model"), "upload-model", load)
