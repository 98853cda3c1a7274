"""The comparison of the models, as the Compare page shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from textcls.corpus.corpus import Corpus
from textcls.corpus.health.findings import Finding
from textcls.errors import InputError
from textcls.evaluation.metrics import Scores
from textcls.evaluation.significance import Verdict, compare, interval
from textcls.evaluation.validation import Outcome
from textcls.experiment import Experiment, ScoredOn
from textcls.i18n import Message
from textcls.models.family import FAMILIES, Name, Params
from textcls.settings import preset as preset_named


@dataclass(frozen=True, eq=False)
class Result:
    """One model on one set of documents."""

    params: Params
    scores: Scores
    intervals: Mapping[str, tuple[float, float]]
    no_known_word: int

    @classmethod
    def of(cls, outcome: Outcome) -> "Result":
        intervals = {"accuracy": interval(outcome, "accuracy"), "macro_f1": interval(outcome, "macro_f1")}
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
    models: Mapping[Name, Result]  # on the test set if there is one, else on validation
    validation: Mapping[Name, Result] | None
    best: Name | None
    verdict: Verdict | None  # naive Bayes against kNN
    baseline: Scores
    findings: tuple[Finding, ...]
    method: tuple[Message, ...]

    @property
    def choice(self) -> Message | None:
        return self.best and Message("Validation chooses: {model}.", model=FAMILIES[self.best].title)

    def to_dict(self) -> dict[str, Any]:
        return {
            "train": self.train,
            "test": self.test,
            "classes": list(self.classes),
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
        raise InputError(Message("Give a corpus, as textcls.read_corpus returns it."))
    given = {name: value for name, value in settings.items() if value is not None}
    return Experiment(corpus, test, preset_named(preset).changed(given))


def evaluate(
    corpus: Corpus, test: Corpus | None = None, preset: str | None = None, **settings: Any
) -> Evaluation:
    """Tune, validate and test the models. `settings` are the fields of `Settings`, such as `k=15`."""
    return run_evaluation(experiment_on(corpus, test, preset, settings))


def result_of(experiment: Experiment, outcome: Outcome) -> Result:
    return experiment.memo.run(Result.of, outcome, keep=8)


def run_evaluation(
    experiment: Experiment, on: ScoredOn | None = None, names: tuple[Name, ...] = ()
) -> Evaluation:
    """By default, the models of the settings, on the test set if there is one."""
    plan, names = experiment.material.plan, names or experiment.settings.models
    on = on or ("test" if plan.testable or (plan.split.given and len(plan.test)) else "validation")
    to_tune = any(FAMILIES[name].dial not in experiment.settings.given(name) for name in names)
    validate = on == "validation" or (to_tune and experiment.validates > 0)
    outcomes = {name: experiment.outcome(name, on, tuned=validate) for name in names}
    return Evaluation(
        plan.classes,
        len(plan.train),
        len(plan.test),
        experiment.recipe.features,
        on,
        {name: result_of(experiment, outcome) for name, outcome in outcomes.items()},
        {name: result_of(experiment, experiment.outcome(name)) for name in names} if validate else None,
        best_model(experiment, names) if validate and not plan.small else None,
        verdict(outcomes),
        outcomes[names[0]].baseline,
        experiment.findings,
        describe_method(experiment, validate),
    )


def best_model(experiment: Experiment, names: tuple[Name, ...]) -> Name:
    return max(names, key=lambda name: experiment.outcome(name).scores.macro_f1)


def verdict(outcomes: Mapping[Name, Outcome]) -> Verdict | None:
    if not {"nb", "knn"} <= outcomes.keys() or outcomes["nb"].plan.small:
        return None
    return compare({"nb": outcomes["nb"], "knn": outcomes["knn"]})


def describe_method(experiment: Experiment, validated: bool = True) -> tuple[Message, ...]:
    """What was trained on, what was scored and with which features, in plain sentences."""
    plan, recipe = experiment.plan, experiment.recipe
    counts = {"train": len(plan.train), "test": len(plan.test)}
    if plan.small:
        sentences = [
            Message(
                "With only {train:,} labelled documents, none is held out, nothing is tuned and no winner "
                "is named.",
                **counts,
            )
        ]
    elif not plan.split.held_out.any():
        sentences = [
            Message("{train:,} documents train. There are too few groups to hold any out.", **counts)
        ]
    elif not len(plan.test):
        sentences = [Message("{train:,} documents train. No test document has a label yet.", **counts)]
    elif plan.split.given:
        sentences = [
            Message("{train:,} documents train, and your {test:,} test documents are kept apart.", **counts)
        ]
    else:
        sentences = [
            Message(
                "{train:,} documents train, and {test:,} are held out at random as the test set.", **counts
            )
        ]
    if copies := len(plan.train) + len(plan.test) - len(plan.learned) - len(plan.tested):
        sentences.append(
            Message("A text and its copies count once, so {count:,} rows add nothing.", count=copies)
        )
    if validated and experiment.validates:
        scored = experiment.validates
        sentences.append(
            Message(
                "Validation scores {scored:,} training documents, each by a model that did not see it.",
                scored=scored,
            )
        )
    if plan.overlap and experiment.settings.keep_overlap:
        sentences.append(
            Message(
                "Training documents that also occur in the test set ({count:,}) are kept, which flatters "
                "the test scores.",
                count=plan.overlap,
            )
        )
    elif plan.overlap:
        sentences.append(
            Message(
                "Training documents that copy a test text or share its source ({count:,}) are left out.",
                count=plan.overlap,
            )
        )
    sizes = {"shortest": recipe.character_sizes[0], "longest": recipe.character_sizes[-1]}
    features = {
        "words": Message("The models read words."),
        "chars": Message("The models read runs of {shortest} to {longest} characters.", **sizes),
        "both": Message("The models read words, and runs of {shortest} to {longest} characters.", **sizes),
    }
    sentences.append(features[recipe.features])
    if recipe.stopwords:
        sentences.append(Message("Stop words in force: {count:,}.", count=len(recipe.stopwords)))
    if experiment.settings.preset == "classic":
        sentences.append(
            Message(
                "The classic recipe is jieba, words of two or more characters, sublinear TF-IDF with "
                "max_df 0.5, "
                "alpha 0.001 and k = 3. A tied vote goes to the nearer neighbours, so kNN can differ from "
                "scikit-learn's."
            )
        )
    return tuple(sentences)
