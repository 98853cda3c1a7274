"""A person's answers for new texts that Predict would not file. They are kept by text, beside the project."""

from collections.abc import Mapping
from contextlib import suppress

from textcls.corpus.corpus import File, Label
from textcls.corpus.labels import label_set
from textcls.errors import InputError
from textcls.project.attachments import Attachment
from textcls.project.records import pack, unpack


def load_reviews(kept: Attachment) -> dict[str, Label]:
    """None for a text that was skipped."""
    if kept.revision is None:
        return {}
    with suppress(ValueError):
        [file], _options = kept.load()
        assert isinstance(file.content, bytes)
        return dict(unpack(list[tuple[str, Label]], file.content))
    raise InputError("The file that was loaded here is gone or damaged. Load it again.")


def save_reviews(kept: Attachment, given: Mapping[str, Label], taken_back: set[str]) -> None:
    reviews = {text: label for text, label in load_reviews(kept).items() if text not in taken_back}
    reviews |= {
        text: label_set(label) if isinstance(label, tuple) else label for text, label in given.items()
    }
    kept.save((File("reviews.json", pack(list(reviews.items()))),))
