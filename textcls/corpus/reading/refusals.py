"""Refusals that several formats share."""

from collections.abc import Iterator
from contextlib import contextmanager

from textcls.errors import InputError
from textcls.i18n import Message


class NothingToRead(InputError):
    """An empty file, which among several files is only skipped."""

    def __init__(self, name: str) -> None:
        super().__init__(Message("{name} holds no texts. Check that it is the right file.", name=name))


def damaged(name: str) -> InputError:
    return InputError(Message("{name} is damaged or cut short. Save or download it again.", name=name))


def locked(name: str) -> InputError:
    return InputError(Message("{name} is protected by a password. Save it again without one.", name=name))


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Around a format library, whose errors on damaged files are of many undocumented types."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        raise damaged(name) from error
