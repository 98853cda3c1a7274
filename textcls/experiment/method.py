"""What an experiment trained on and scored, in plain sentences."""

from collections.abc import Iterator

from textcls.experiment.experiment import Experiment
from textcls.i18n import Message
from textcls.models.registry import MODELS


def describe_method(experiment: Experiment, validated: bool = True) -> tuple[Message, ...]:
    """What was trained on, what was scored and with which features, in plain sentences."""
    plan, spec = experiment.plan, experiment.feature_spec
    counts = {"train": len(plan.train), "test": len(plan.test)}
    if plan.small:
        sentences = [
            Message(
                "With only {train:,} labelled texts, none is held out, nothing is tuned and no winner "
                "is named.",
                **counts,
            )
        ]
    elif not plan.split.held_out.any():
        sentences = [Message("{train:,} texts train. There are too few groups to hold any out.", **counts)]
    elif not len(plan.test):
        sentences = [Message("{train:,} texts train. No test text has a label yet.", **counts)]
    elif plan.split.given:
        sentences = [Message("{train:,} texts train, and your {test:,} test texts are kept apart.", **counts)]
    else:
        sentences = [
            Message("{train:,} texts train, and {test:,} are held out at random as the test set.", **counts)
        ]
    if copies := len(plan.train) + len(plan.test) - len(plan.learned) - len(plan.tested):
        sentences.append(
            Message("A text and its copies count once, so {count:,} rows add nothing.", count=copies)
        )
    if validated and experiment.validates:
        scored = experiment.validates
        sentences.append(
            Message(
                "Validation scores {scored:,} training texts, each by a model that did not see it.",
                scored=scored,
            )
        )
    if plan.overlap and experiment.settings.keep_overlap:
        sentences.append(
            Message(
                "Training texts that also occur in the test set ({count:,}) are kept, which flatters "
                "the test scores.",
                count=plan.overlap,
            )
        )
    elif plan.overlap:
        sentences.append(
            Message(
                "Training texts that copy a test text or share its source ({count:,}) are left out.",
                count=plan.overlap,
            )
        )
    sizes = {"shortest": spec.character_sizes[0], "longest": spec.character_sizes[-1]}
    features = {
        "words": Message("The models read words."),
        "chars": Message("The models read runs of {shortest} to {longest} characters.", **sizes),
        "both": Message("The models read words, and runs of {shortest} to {longest} characters.", **sizes),
    }
    sentences.append(features[spec.features])
    if spec.selection and spec.selection.by == "chi2":
        sentences.append(
            Message(
                "Each fold keeps the {count:,} terms with the highest chi-square.", count=spec.selection.count
            )
        )
    elif spec.selection:
        sentences.append(
            Message("Each fold keeps its {count:,} commonest terms.", count=spec.selection.count)
        )
    sentences += _extras(experiment)
    if spec.stopwords:
        sentences.append(Message("Stop words in force: {count:,}.", count=len(spec.stopwords)))
    if experiment.settings.exact_preset == "classic":
        sentences.append(
            Message(
                "The classic recipe is jieba, words of two or more characters, sublinear TF-IDF with "
                "max_df 0.5, "
                "alpha 0.001 and k = 3. A tied vote goes to the nearer neighbours, so kNN can differ from "
                "scikit-learn's."
            )
        )
    return tuple(sentences)


def _extras(experiment: Experiment) -> Iterator[Message]:
    if not any(MODELS[name].reads_extras for name in experiment.models):
        return
    if unlabelled := experiment.dataset.unlabelled:
        yield Message(
            "The blend also learns from {count:,} unlabelled training texts.", count=len(unlabelled.rows)
        )
    if meanings := experiment.meanings:
        yield Message(
            "The blend also reads each text's first {tokens} tokens through the encoder {name} ({revision}).",
            tokens=meanings.encoder.most_tokens,
            name=meanings.encoder.origin.name,
            revision=meanings.encoder.origin.revision[:8],
        )
