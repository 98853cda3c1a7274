"""Refusals that several formats share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from textcls.errors import ChoiceNeeded, InputError
from textcls.i18n import Message


class NothingToRead(InputError):
    """An empty file, which among several files is only skipped."""

    def __init__(self, name: str) -> None:
        super().__init__(Message("{name} holds no texts. Check that it is the right file.", name=name))


class NoTextColumn(InputError):
    """A table of numbers, which among several files is only skipped."""

    def __init__(self, name: str) -> None:
        super().__init__(
            Message("{name} has no column of text. For a table of numbers, use the Learn page.", name=name)
        )


def no_such_column(name: str, column: str, option: str, columns: Iterable[str]) -> ChoiceNeeded:
    message = Message("{name} has no column named {column}. Choose another.", name=name, column=column)
    return ChoiceNeeded(message, option, tuple(columns))


def which_label(name: str, columns: Iterable[str]) -> ChoiceNeeded:
    message = Message(
        "It is not plain which column of {name} holds the labels. Choose one, or none.", name=name
    )
    return ChoiceNeeded(message, "label", tuple(columns))


def locked(name: str) -> InputError:
    return InputError("{name} is protected by a password. Save it again without one.", name=name)


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Around a format library, whose errors on damaged files are of many undocumented types."""
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        message = Message("{name} is damaged or cut short. Save or download it again.", name=name)
        raise InputError(message) from error
