"""The comparison of the models, as the Compare page shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from textcls.corpus.corpus import Corpus
from textcls.corpus.health.findings import Finding
from textcls.errors import InputError
from textcls.evaluation.metrics import Scores
from textcls.evaluation.significance import Standing, Verdict, compare, interval
from textcls.evaluation.validation import Outcome
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.method import describe_method
from textcls.experiment.settings import preset as preset_named
from textcls.experiment.settings import with_encoder_installed
from textcls.i18n import Message
from textcls.models.protocol import ModelSpec
from textcls.models.registry import MODELS, PAIR


@dataclass(frozen=True, eq=False)
class Result:
    """One model on one set of documents."""

    params: ModelSpec
    scores: Scores
    intervals: Mapping[str, tuple[float, float]]
    no_known_word: int

    @classmethod
    def of(cls, outcome: Outcome) -> "Result":
        intervals = {str(metric): interval(outcome, metric) for metric in outcome.scores.metrics}
        if outcome.scores.several:
            intervals["exact_match"] = intervals["accuracy"]
        return cls(outcome.params, outcome.scores, intervals, int((outcome.known == 0).sum()))

    @property
    def accuracy(self) -> float:
        return self.scores.accuracy

    @property
    def macro_f1(self) -> float:
        return self.scores.macro_f1

    def to_dict(self) -> dict[str, Any]:
        extras = {"intervals": dict(self.intervals), "no_known_word": self.no_known_word}
        return {"params": dict(vars(self.params)), **self.scores.to_dict(), **extras}


@dataclass(frozen=True, eq=False)
class Evaluation:
    classes: tuple[str, ...]
    train: int
    test: int
    features: str
    scored_on: ScoredOn
    models: Mapping[str, Result]  # on the test set if there is one, else on validation
    validation: Mapping[str, Result] | None
    best: str | None
    verdict: Verdict | None  # naive Bayes against kNN
    baseline: Scores
    findings: tuple[Finding, ...]
    method: tuple[Message, ...]

    @property
    def choice(self) -> Message | None:
        return Message("Validation chooses: {model}.", model=MODELS[self.best].title) if self.best else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "train": self.train,
            "test": self.test,
            "classes": list(self.classes),
            "multilabel": self.baseline.several,
            "features": self.features,
            "best": self.best,
            "verdict": self.verdict and {**vars(self.verdict), "message": str(self.verdict.message)},
            "baseline": {"accuracy": self.baseline.accuracy, "macro_f1": self.baseline.macro_f1},
            "findings": [finding.to_dict() for finding in self.findings],
            "method": [str(sentence) for sentence in self.method],
            "scored_on": self.scored_on,
            "models": {name: result.to_dict() for name, result in self.models.items()},
            "validation": self.validation
            and {name: result.to_dict() for name, result in self.validation.items()},
        }


def experiment_on(
    corpus: Corpus, test: Corpus | None, preset: str | None, settings: Mapping[str, Any]
) -> Experiment:
    if not isinstance(corpus, Corpus) or not isinstance(test, Corpus | None):
        raise InputError("Give a corpus, as textcls.read_corpus returns it.")
    given = {name: value for name, value in settings.items() if value is not None}
    return Experiment(corpus, test, preset_named(preset).changed(with_encoder_installed(given)))


def evaluate(
    corpus: Corpus, test: Corpus | None = None, preset: str | None = None, **settings: Any
) -> Evaluation:
    """Tune, validate and test the models. `settings` are the fields of `Settings`, such as `k=15`."""
    return run_evaluation(replace(experiment_on(corpus, test, preset, settings), for_scores=True))


def result_of(experiment: Experiment, outcome: Outcome) -> Result:
    return experiment.cache.run(Result.of, outcome, keep=8)


def run_evaluation(
    experiment: Experiment, on: ScoredOn | None = None, names: tuple[str, ...] = ()
) -> Evaluation:
    """By default, the models of the settings, on the test set if any. With `on`, as on Compare."""
    plan, names = experiment.dataset.plan, names or experiment.models
    to_tune = (
        bool(on)
        or plan.targets.several
        or any(MODELS[name].dial not in experiment.settings.given(name) for name in names)
    )
    on = on or ("test" if plan.testable or (plan.split.given and len(plan.test)) else "validation")
    validate = on == "validation" or (to_tune and experiment.validates > 0)
    outcomes = experiment.outcomes(names, on, tuned=validate)
    return Evaluation(
        plan.classes,
        len(plan.train),
        len(plan.test),
        experiment.feature_spec.features,
        on,
        {name: result_of(experiment, outcome) for name, outcome in outcomes.items()},
        {name: result_of(experiment, experiment.outcome(name)) for name in names} if validate else None,
        best_model(experiment, names) if validate and not plan.small else None,
        _verdict(outcomes, experiment.is_tuned_on(on)),
        outcomes[names[0]].baseline,
        experiment.findings,
        describe_method(experiment, validate),
    )


def best_model(experiment: Experiment, names: tuple[str, ...]) -> str:
    """The blend holds the others, so only a clear lead unseats it: a small one is the luck of tuning."""
    best = max(names, key=lambda name: experiment.outcome(name).scores.macro_f1)
    blend = next((name for name in names if MODELS[name].reads_extras), best)
    if blend == best:
        return best
    return (
        best
        if compare({name: Standing.of(experiment.outcome(name)) for name in (best, blend)}).clear
        else blend
    )


def _verdict(outcomes: Mapping[str, Outcome], tuned_here: bool) -> Verdict | None:
    if not outcomes.keys() >= set(PAIR) or outcomes[PAIR[0]].plan.small:
        return None
    return compare({name: Standing.of(outcomes[name], tuned_here) for name in PAIR})
