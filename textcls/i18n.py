"""Translation. Source strings are English templates in `str.format` syntax."""

from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
language: ContextVar[str] = ContextVar("language", default="en")


def _(template: str, /, **values: object) -> str:
    """The template in the current language, filled in."""
    return _catalogue(language.get()).get(template, template).format(**values)


@dataclass(frozen=True, init=False)
class Message:
    """A sentence that is translated when shown, so that a kept result serves every language."""

    template: str
    values: tuple[tuple[str, object], ...]

    def __init__(self, template: str, /, **values: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "values", tuple(values.items()))

    def __str__(self) -> str:
        return _(self.template, **dict(self.values))


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po

    with (LOCALES / f"{code}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}
