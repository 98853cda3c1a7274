"""Refusals of bad input."""

from textcls.i18n import Message


class InputError(ValueError):
    """Bad input. The message names the file, the place and the remedy."""

    def __init__(self, message: Message | str, /, **values: object) -> None:
        self.message = Message(message, **values) if isinstance(message, str) else message
        super().__init__(self.message)

    def __reduce__(self) -> tuple[object, ...]:
        """Workers of joblib and Dask send errors home pickled, and each kind has other arguments."""
        return InputError, (self.message,)


class TooFewLabels(InputError):
    """Nothing can be learned yet. The app offers the ways to labels."""


class ChoiceNeeded(InputError):
    """A file that can be read once the user sets a reading option to one of `choices`.

    The app asks with a control; the command line names the option.
    """

    def __init__(
        self, message: Message, option: str, choices: tuple[str, ...], previews: tuple[str, ...] = ()
    ) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices
        self.previews = dict(zip(choices, previews, strict=False))  # how the file would read with each
