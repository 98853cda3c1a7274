"""From an experiment to a model that can be kept."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, TypeAlias

import numpy as np

from textcls.api.evaluating import Result, best_model, experiment_on, result_of
from textcls.classifier.classifier import Classifier
from textcls.corpus.corpus import Corpus, Receipt
from textcls.errors import InputError
from textcls.evaluation.calibration import calibrate, uncalibrated
from textcls.evaluation.validation import Outcome
from textcls.experiment import Experiment, ScoredOn
from textcls.i18n import Message
from textcls.models.family import FAMILIES, Name, fit
from textcls.progress import report

Choice: TypeAlias = Literal["best", Name]
KNN_NOTICE = Message(
    "A kNN model holds its training texts. Share the file only with people who may read them."
)


def train(
    corpus: Corpus,
    model: Choice = "best",
    test: Corpus | None = None,
    preset: str | None = None,
    **settings: Any,
) -> Classifier:
    """Tune and score a model, then fit it to every labelled row of the corpus.

    `best` is the better of naive Bayes and the SVM on validation; neither keeps a training text.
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
    material, name = experiment.material, choose(experiment, model)
    plan, params = material.plan, experiment.params(name)
    scorable: dict[ScoredOn, bool] = {"validation": experiment.validates > 0, "test": plan.testable}
    outcomes = {on: experiment.outcome(name, on) for on in scorable if scorable[on]}

    report(Message("Training"))
    rows = plan.labelled[plan.labelled < len(experiment.own)]
    vectorizer, examples = material.examples(rows)
    # A class that only a test corpus has is no class of the model.
    present, numbers = np.unique(examples.classes, return_inverse=True)
    examples = replace(examples, classes=numbers, class_count=len(present))
    calibration = uncalibrated(len(present))
    if validation := outcomes.get("validation"):
        unscored = ~np.isin(present, validation.truth)
        calibration = calibrate(validation, present).expecting(examples.sizes / len(rows), unscored)
    receipt = experiment.own.receipt
    return Classifier(
        name,
        tuple(plan.classes[number] for number in present),
        experiment.settings.changed({**vars(params), "features": material.recipe.features}),
        vectorizer,
        fit(examples, params),
        calibration,
        {on: _summary(result_of(experiment, outcome), outcome) for on, outcome in outcomes.items()},
        Receipt(text=receipt.text, label=receipt.label, header=receipt.header),
        tuple(experiment.own.texts[row] for row in rows) if name == "knn" else (),
    )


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
