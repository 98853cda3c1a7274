"""From an experiment to a model that can be kept."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, Literal, TypeAlias

import numpy as np

from textcls.api.evaluating import Result, best_model, experiment_on, result_of
from textcls.classifier.classifier import Classifier
from textcls.classifier.novelty import term_profile
from textcls.corpus.corpus import Corpus, Receipt
from textcls.errors import InputError
from textcls.evaluation.calibration import calibrate, uncalibrated
from textcls.evaluation.validation import Outcome, unflattered
from textcls.experiment import Experiment, ScoredOn
from textcls.i18n import Message
from textcls.models.family import FAMILIES, Name, fit
from textcls.progress import report

Choice: TypeAlias = Literal["best", Name]


def train(
    corpus: Corpus,
    model: Choice = "best",
    test: Corpus | None = None,
    preset: str | None = None,
    **settings: Any,
) -> Classifier:
    """Tune and score a model, then fit it to every labelled row of the corpus.

    `best` is the better of naive Bayes and the SVM on validation; neither keeps a training text.
    Nor does either keep a term of one text alone, such as a name, unless `keep_rare_terms` is true.
    """
    return fit_classifier(experiment_on(corpus, test, preset, settings), model)


def choose(experiment: Experiment, model: Choice) -> Name:
    if model == "best":
        textless = tuple(name for name in experiment.settings.models if name != "knn")
        if len(textless) > 1 and experiment.tunes:
            return best_model(experiment, textless)
        return "svm" if "svm" in textless else "nb"  # untuned, the SVM is by far the safer one
    if model not in FAMILIES:
        raise InputError(Message("The model must be one of: {names}.", names=", ".join(["best", *FAMILIES])))
    return model


def fit_classifier(experiment: Experiment, model: Choice = "best") -> Classifier:
    """Every choice, score and confidence is made under the rules that the saved model will follow."""
    experiment = replace(experiment, for_saving=True)
    if model == "knn":  # it holds the texts themselves, so dropping their rare terms would hide nothing
        experiment = experiment.changed(keep_rare_terms=True)
    material, name = experiment.material, choose(experiment, model)
    plan, params = material.plan, experiment.params(name)
    scorable: dict[ScoredOn, bool] = {"validation": experiment.validates > 0, "test": plan.testable}
    outcomes = {}
    # A few texts may share terms as a whole, and none within a fold. They give a model without scores.
    with suppress(InputError) if plan.small else nullcontext():
        outcomes = {on: experiment.outcome(name, on) for on in scorable if scorable[on]}

    report(Message("Training"))
    own = len(experiment.own)
    rows = plan.to_learn(plan.labelled[plan.labelled < own])
    vectorizer, examples = material.examples(rows, plan.unlabelled[plan.unlabelled < own])
    # A class that only a test corpus has is no class of the model.
    present, numbers = np.unique(examples.classes, return_inverse=True)
    examples = replace(examples, classes=numbers, class_count=len(present))
    calibration = uncalibrated(examples.sizes)
    if validation := outcomes.get("validation"):
        scores, truth = (
            unflattered(material, validation)[:, present],
            np.searchsorted(present, validation.truth),
        )
        calibration = calibrate(scores, truth, validation.known, examples.sizes)
    receipt = experiment.own.receipt
    return Classifier(
        name,
        tuple(plan.classes[number] for number in present),
        experiment.settings.changed({**vars(params), "features": material.recipe.features}),
        vectorizer,
        fit(examples, params),
        calibration,
        term_profile(vectorizer, material.words, material.characters, rows, numbers),
        {on: _summary(result_of(experiment, outcome), outcome) for on, outcome in outcomes.items()},
        Receipt(text=receipt.text, label=receipt.label, header=receipt.header),
        tuple(experiment.own.texts[row] for row in rows) if name == "knn" else (),
    )


def disclosure(classifier: Classifier) -> Message | None:
    """What the model's file gives away of single texts, if anything."""
    if classifier.documents:
        return Message(
            "A kNN model holds its training texts. Share the file only with people who may read them."
        )
    if classifier.settings.keep_rare_terms:
        return Message(
            "This model keeps terms that one text alone holds, so a name or phone number from training can "
            "be confirmed from its file. Share it only with people who may read the texts."
        )
    return None


def _summary(result: Result, outcome: Outcome) -> Mapping[str, float]:
    low, high = result.intervals["macro_f1"]
    return {
        "documents": len(outcome.rows),
        "accuracy": result.accuracy,
        "macro_f1": result.macro_f1,
        "macro_f1_low": low,
        "macro_f1_high": high,
        "known_words": float(outcome.known.mean()),
    }
