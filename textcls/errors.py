"""Refusals of bad input."""

from textcls.i18n import Message


class InputError(ValueError):
    """Bad input. The message names the file, the place and the remedy."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class ChoiceNeeded(InputError):
    """A file that can be read once the user sets a reading option to one of `choices`.

    The app asks with a control; the command line names the option.
    """

    def __init__(self, message: Message, option: str, choices: tuple[str, ...]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices
