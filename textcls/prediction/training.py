"""From an experiment to a model that can be kept."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from textcls.arrays import Floats
from textcls.corpus.corpus import Corpus, Receipt
from textcls.errors import InputError
from textcls.evaluation.set_calibration import calibration_of
from textcls.evaluation.validation import Outcome, thresholds_of, unflattered
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.results import Result, best_model, experiment_on, result_of
from textcls.i18n import Message
from textcls.models.registry import MODELS
from textcls.prediction.classifier import Classifier
from textcls.prediction.shift import term_profile
from textcls.progress import report


def train(
    corpus: Corpus,
    model: str = "best",
    test: Corpus | None = None,
    preset: str | None = None,
    **settings: Any,
) -> Classifier:
    """Tune and score a model, then fit it to every labelled row of the corpus.

    `best` is chosen on validation among naive Bayes, the SVM and the blend, which keep no training text.
    Nor do they keep a term of one text alone, such as a name, unless `keep_rare_terms` is true.
    """
    return fit_classifier(experiment_on(corpus, test, preset, settings), model)


def choose(experiment: Experiment) -> str:
    """The best of the models that keep no text."""
    textless = [name for name, model in MODELS.items() if not model.keeps_texts]
    names = tuple(name for name in experiment.models if name in textless) or (textless[0],)
    if len(names) > 1 and experiment.tunes:
        return best_model(experiment, names)
    return max(names, key=lambda name: (MODELS[name].good_untuned, MODELS[name].reads_extras))


def fit_classifier(experiment: Experiment, model: str = "best", to_suggest: bool = False) -> Classifier:
    """Every choice, score and confidence is made under the rules that the saved model will follow.

    A model whose suggestions may become training labels does not learn the test rows.
    """
    if model not in ("best", *MODELS):
        raise InputError("The model must be one of: {names}.", names=", ".join(["best", *MODELS]))
    experiment = replace(experiment, for_saving=True)
    if model != "best" and MODELS[model].keeps_texts:  # dropping their rare terms would hide nothing
        experiment = experiment.changed(keep_rare_terms=True)
    dataset, name = experiment.dataset, choose(experiment) if model == "best" else model
    plan, params = dataset.plan, experiment.params(name)
    scorable: dict[ScoredOn, bool] = {"validation": experiment.validates > 0, "test": plan.testable}
    outcomes = {}
    # A few texts may share terms as a whole, and none within a fold. They give a model without scores.
    with suppress(InputError) if plan.small else nullcontext():
        outcomes = {on: experiment.outcome(name, on) for on in scorable if scorable[on]}

    report(Message("Training"))
    own = len(experiment.own)
    rows = plan.train if to_suggest else plan.labelled
    rows = plan.to_learn(rows[rows < own])
    vectorizer, examples = dataset.examples(rows, plan.unlabelled[plan.unlabelled < own])
    # A class that only a test corpus has is no class of the model.
    present = examples.targets.sizes > 0
    targets = examples.targets.only(present)
    scores: Floats = np.zeros((0, len(present)))
    scored, known = plan.train[:0], scores[:, 0]
    if validation := outcomes.get("validation"):
        scored, scores, known = validation.rows, unflattered(dataset, validation), validation.known
    calibration = calibration_of(scores[:, present], plan.answers[scored].only(present), known, targets)
    thresholds = None
    if targets.several:
        found = thresholds_of(
            plan, experiment.precomputed(params, "validation") if validation else None, params
        )
        thresholds = replace(found, values=found.values[present])
    receipt = experiment.own.receipt
    vectorizer = replace(
        vectorizer,
        broad=vectorizer.broad if params.reads_extras else None,
        encoder=vectorizer.encoder if params.reads_meanings else None,
        vector_cache=experiment.vector_cache,  # only a project's, which goes with it
    )
    chosen = {
        "features": dataset.spec.features,
        "encoder": vectorizer.encoder and vectorizer.encoder.origin.setting,
    }
    return Classifier(
        name,
        targets.classes,
        experiment.settings.changed({**vars(params), **chosen}),
        vectorizer,
        params.fit(replace(examples, targets=targets)),
        calibration,
        term_profile(vectorizer, dataset.counted, rows, targets),
        {on: _summary(result_of(experiment, outcome), outcome) for on, outcome in outcomes.items()},
        Receipt(
            text=receipt.text,
            label=receipt.label,
            header=receipt.header,
            ticks=receipt.ticks,
            multilabel=targets.several,
        ),
        tuple(experiment.own.texts[row] for row in rows) if params.keeps_texts else (),
        thresholds,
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
        **({"micro_f1": result.scores.micro_f1} if result.scores.several else {}),
    }
