"""The model in use: trained here or loaded, its promise, its reliability and its file."""

from contextlib import suppress

import streamlit as st

from textcls.corpus.corpus import File
from textcls.encoder.installed import EncoderMissing
from textcls.evaluation import calibration
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.prediction.classifier import Classifier
from textcls.prediction.loading import read_model
from textcls.prediction.training import fit_classifier
from textcls.project.attachments import Attachment
from textcls.ui import encoder, session
from textcls.ui.actions import button, refusals
from textcls.ui.address import number, view
from textcls.ui.controls import bound, choose, setting, uploader
from textcls.ui.downloads import download
from textcls.ui.figures import chart, table
from textcls.ui.sections import corpus_needed
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.views.charts.curves import reliability_chart
from textcls.views.precision_promise import class_guards, disclosure, promise
from textcls.views.tables import model_table
from textcls.views.wording import setting_name


def uses_saved_model() -> bool:
    return session.attachment("model").revision is not None


def choose_model(work: Workspace | None) -> Classifier | None:
    """None after saying what is missing."""
    saved = session.attachment("model")
    if revision := saved.revision:
        with st.container(horizontal=True, vertical_alignment="center"):
            classifier = None
            with refusals():
                name, classifier = _with_encoder(saved, revision)
                note(
                    _(
                        "Using the saved model {name}: {model}.",
                        name=name,
                        model=MODELS[classifier.name].title,
                    )
                )
            button(_("Close it"), f"close-model-{revision}", saved.remove, type="tertiary")
        return classifier
    if work:
        with refusals():
            return compute(fit_classifier, work.experiment, _chosen(work), lasting=True)
    else:
        corpus_needed()
    _loader()
    return None


def asked_precision(work: Workspace | None) -> int:
    """In percent."""
    stored = work.state.settings.get("precision") if work else number("precision", 95)
    return stored if isinstance(stored, int) and 50 <= stored <= 99 else 95


def _chosen(work: Workspace | None) -> str:
    stored = work.state.settings.get("model") if work else None
    return stored if isinstance(stored, str) and stored in _choices() else "best"


def choose_precision(work: Workspace | None, classifier: Classifier) -> float:
    top = st.container()
    left, right = st.columns(2, gap="large")
    hint = _("Texts of which the model is sure enough are filed. The rest are marked for you to review.")
    percent = asked_precision(work)
    with left:
        bound(
            st.slider,
            _("How often must a filed label be right?"),
            "precision",
            percent,
            lambda new: (
                work.project.set_settings({"precision": new}) if work else view().update(precision=str(new))
            ),
            min_value=50,
            max_value=99,
            format="%d%%",
            help=hint,
        )
    if work and not uses_saved_model():
        with right:
            choose(
                _("Model"),
                "model-choice",
                _chosen(work),
                _choices(),
                lambda new: work.project.set_settings({"model": new}),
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
                model=MODELS[classifier.name].title,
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
            lambda: classifier.to_bytes(),
            "model",
            type="primary",
        )
        if revealed := disclosure(classifier):
            st.warning(str(revealed), icon=":material/warning:")
        else:
            note(_("The file holds no training text, and no term that one text alone has, such as a name."))
        if work and not uses_saved_model() and not classifier.documents:
            hint = _("With few texts this can add a point or two. The file can then confirm a name in them.")
            setting(work, st.toggle, setting_name("keep_rare_terms"), "keep_rare_terms", help=hint)
    with right:
        _loader()


def _choices() -> dict[str, str]:
    best: dict[str, str] = {"best": _("Automatic: the best that stores no texts")}
    return best | {name: str(model.title) for name, model in MODELS.items()}


def _with_encoder(saved: Attachment, revision: int) -> tuple[str, Classifier]:
    try:
        return compute(_saved_model, saved, revision)
    except EncoderMissing as lacking:
        encoder.offer(None, lacking.setting, "model")
        raise


def _saved_model(saved: Attachment, _revision: int) -> tuple[str, Classifier]:
    (file,), _options = saved.load()
    return file.name, read_model(file)


def _loader() -> None:
    def load(files: tuple[File, ...]) -> None:
        with suppress(EncoderMissing):  # the page then offers it
            read_model(files[0])
        session.attachment("model").save(files)

    uploader(_("Load a saved model"), "upload-model", load)
