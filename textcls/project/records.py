"""Values to JSON and back. A project may be a stranger's, so reading checks every type."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time, timedelta
from string import Formatter
from typing import Any, TypeAlias, TypeVar, get_args

from msgspec import convert

from textcls.corpus.corpus import Label
from textcls.corpus.edits import NOTES, ORIGINS, ROW_ACTIONS, Edit, WordList
from textcls.corpus.labels import label_set
from textcls.i18n import Message

T = TypeVar("T")
JSON: TypeAlias = "str | int | float | bool | Sequence[JSON] | Mapping[str, JSON] | None"
DealKey: TypeAlias = tuple[int, str | None]  # a seed and a group column

_MOMENTS: dict[str, type[date | time]] = {"datetime": datetime, "date": date, "time": time}
_MODEST_FORMAT = re.compile(r",?(\.\d)?[df%]?")
_WORD_LISTS = get_args(WordList)


def pack(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)
    return text.encode(errors="surrogatepass")


def unpack(kind: type[T], data: bytes) -> T:
    return convert(json.loads(data.decode(errors="surrogatepass"), object_hook=_message), kind)


def unpack_column(cell: object, data: bytes, length: int) -> tuple[Any, ...]:
    """`length` values of the type `cell`, checked all at once since there may be a million."""
    values = json.loads(data.decode(errors="surrogatepass"), object_hook=_moment)
    if type(values) is not list or len(values) != length:
        raise ValueError("a column of another length")
    if not set(map(type, values)) <= set(get_args(cell) or [cell]):
        raise ValueError("a cell of another type")
    return tuple(values)


def pack_edits(edits: Sequence[Edit]) -> str:
    return json.dumps([(edit.action, edit.target, edit.value) for edit in edits], separators=(",", ":"))


def unpack_edits(text: str) -> tuple[Edit, ...]:
    return tuple(Edit(action, target, stored_label(value)) for action, target, value in json.loads(text))


def stored_label(value: Any) -> Label:
    label: Label = convert(value, Label) if value is not None and type(value) is not str else value
    return label_set(label) if isinstance(label, tuple) else label


def applies(edit: Edit, documents: int) -> bool:
    """Whether the edit makes sense for a corpus of this size."""
    if not isinstance(edit.value, str | None) and edit.action not in ORIGINS:
        return False
    if edit.action in ROW_ACTIONS:
        return type(edit.target) is int and 0 <= edit.target < documents
    if edit.action in ("add", "drop"):
        return edit.target in _WORD_LISTS and edit.value is not None
    return edit.action in ("rename", "leave_out", "several", "test", *NOTES) and isinstance(edit.target, str)


def _plain(value: object) -> object:
    if isinstance(value, Message):
        return {"template": value.template, "values": dict(value.values)}
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, timedelta):
        return {"duration": [value.days, value.seconds, value.microseconds]}
    for name, kind in _MOMENTS.items():
        if isinstance(value, kind):
            return {name: value.isoformat()}
    raise TypeError(f"cannot store a {type(value).__name__}")


def _moment(tagged: dict[str, Any]) -> date | time | timedelta:
    [(name, value)] = tagged.items()
    return timedelta(*value) if name == "duration" else _MOMENTS[name].fromisoformat(value)


def _message(stored: dict[str, Any]) -> Message | dict[str, Any]:
    if stored.keys() != {"template", "values"}:
        return stored
    template, values = stored["template"], stored["values"]
    # A template is a small program: `{a.b}` reads attributes, and `{a:999999999}` fills the memory.
    for _, name, style, _ in Formatter().parse(template):
        if name is not None and not (name.isidentifier() and _MODEST_FORMAT.fullmatch(style or "")):
            raise ValueError("not a plain template")
    template.format(**values)  # fails now, and not when it is shown
    return Message(template, **values)
