"""Translation. Source strings are English templates in `str.format` syntax."""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter

LOCALES = Path(__file__).parent / "locales"
_NEEDS_SPACE = re.compile("[一-鿿][A-Za-z0-9]|[A-Za-z0-9][一-鿿]")  # where a value meets a Chinese sentence
_SINGULAR = {" are": " is", " have": " has", " were": " was"} | {
    f" {v}": f" {v}s" for v in ("need", "train", "add", "count", "rest")
}
_COUNTED = re.compile(
    r"(?P<start>\{(?P<name>\w+)(?P<style>[^}]*)\}"
    r"(?: (?:more|random|unlabelled|labelled|training|test|scored|other|held-out|undisputed))*)"
    r"(?P<noun> (?:text|row|label|classe|topic|word|term|character|code|run|seed|error|vote|file)s\b)?"
    rf"(?P<verb>(?:{'|'.join(_SINGULAR)})\b)?"
)
language: ContextVar[str] = ContextVar("language", default="en")


def _(template: str, /, **values: object) -> str:
    """The template in the current language, filled in. As in gettext, a context may stand before `\\x04`."""
    if language.get() == "en":
        return _agreeing(template.rpartition("\x04")[2], values).format(**values)
    text = ""
    for literal, name, style, _conversion in _parts(language.get(), template):
        for part in literal, format(values[name], style or "") if name else "":
            text += " " + part if _NEEDS_SPACE.fullmatch(text[-1:] + part[:1]) else part
    return text


def _agreeing(template: str, values: Mapping[str, object]) -> str:
    """In English, with the singular after each number that is 1."""

    def agreed(found: re.Match[str]) -> str:
        if values.get(found["name"]) != 1 or found["style"].endswith(("%", "f")):
            return found[0]
        noun = found["noun"] and (found["noun"][:-2] if found["noun"] == " classes" else found["noun"][:-1])
        return found["start"] + (noun or "") + _SINGULAR.get(found["verb"], "")

    return _COUNTED.sub(agreed, template) if values else template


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
def _parts(code: str, template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(_catalogue(code).get(template, template)))


@cache
def _catalogue(code: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    with (LOCALES / f"{code}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}
