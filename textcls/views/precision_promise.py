"""What a saved model promises and reveals, in sentences."""

from collections.abc import Iterator
from math import floor

from textcls.i18n import Message
from textcls.prediction.classifier import Classifier
from textcls.prediction.review_threshold import assured_precision, plan_filing

_MOST_APART = 2  # classes that get a sentence each


def promise(classifier: Classifier, precision: float) -> Message:
    """What asking for this precision means for texts like those of training."""
    filing = plan_filing(classifier.calibration, precision)
    if filing.filed:
        return Message(
            "To be right {precision:.0%} of the time, this files about {filed:.0%} of the texts and leaves "
            "{left:.0%} for you.",
            precision=precision,
            filed=filing.filed,
            left=1 - filing.filed,
        )
    right, most = (
        classifier.calibration.right,
        floor(100 * assured_precision(classifier.calibration).max(initial=0)) / 100,
    )
    if not len(right):
        return Message(
            "Every text gets a label, for you to check. More labelled texts would show how often it is right."
        )
    if most < 0.5 or filing.threshold:
        return Message(
            "Every text gets a label, and about {right:.0%} are right. With more labelled texts, the surest "
            "would need no review.",
            right=float(right.mean()),
        )
    return Message(
        "Every text gets a label, and about {right:.0%} are right. To file the surest without review, ask "
        "for {most:.0%} or less, or label more texts.",
        right=float(right.mean()),
        most=most,
    )


def class_guards(classifier: Classifier, precision: float) -> Iterator[Message]:
    """Where the promise for one class sends more rows to review."""
    filing = plan_filing(classifier.calibration, precision)
    if not filing.filed:
        return
    held = filing.labels_needed
    if len(held) > _MOST_APART:
        yield Message(
            "Every text taken for one of {count} classes needs review: too few such answers have proved "
            "right. About {least:,} to {most:,} more labels of each would help: {classes}.",
            least=min(held.values()),
            most=max(held.values()),
            count=len(held),
            classes=", ".join(classifier.classes[number] for number in held),
        )
    for number, needed in held.items() if len(held) <= _MOST_APART else ():
        yield Message(
            "Every text taken for “{name}” needs review: too few such answers have proved right. About "
            "{needed:,} more labels of that class would help.",
            name=classifier.classes[number],
            needed=needed,
        )
    if filing.guarded is not None:
        yield Message(
            "The model often misses “{name}”, so texts that might belong to it need review too.",
            name=classifier.classes[filing.guarded],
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
