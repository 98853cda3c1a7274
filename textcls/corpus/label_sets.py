"""Several labels in one cell: lists, 0/1 vectors, and names that are joined by a mark."""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import chain, pairwise

from textcls.corpus.corpus import Cell, Label, cell_text
from textcls.corpus.labels import CHOICES, label_key, label_set, names_in, unified_labels

JOINT = "|"
_SURE_MARKS = (r"\|", "┋")  # the others also stand within names
_MARKS = (*_SURE_MARKS, "[;；]", "[,，]", "、", "[;；,，、]", "#")
_ANY_MARK = re.compile("|".join(_MARKS))
_BITS = {"0": False, "1": True, "0.0": False, "1.0": True, "false": False, "true": True}
_LONGEST_LIST = 20_000  # characters


class Unclear(Exception):
    """Its argument is a label that may be several."""


def read_labels(
    cells: Sequence[Cell], several: bool | None, blank: Collection[str | None] = ()
) -> tuple[Label, ...]:
    """A name per cell, or else a tuple of names per cell. An empty cell, or a `blank` one, has None."""
    single = unified_labels(cells)
    if several is False:
        return tuple([None if label in blank else label for label in single]) if blank else single
    written = [cell_text(cell).strip() for cell in cells]
    whole = {text: None if label in blank else label for text, label in zip(written, single, strict=True)}
    lists = {text: items for text in whole if (items := _listed(text)) is not None}
    plain = {text: label for text, label in whole.items() if text not in lists and label is not None}
    vectors = _vectors(lists)
    split = _split(set(plain.values()), several, doubts=all(len(items) < 2 for items in lists.values()))
    parts = (vectors or lists) | {text: split[label] for text, label in plain.items()}
    # Labelling tools write `[]` for a text that is still to do, so among lists of one it proves nothing.
    says_none = not all(parts.values()) and bool(vectors or plain)
    if not (several or says_none or any(len(names) > 1 for names in parts.values())):
        single_of = whole | {text: names[0] for text, names in vectors.items()}
        return tuple(map(single_of.__getitem__, written))
    names = [name for text, count in Counter(written).items() for name in parts.get(text, ()) * count]
    usual = dict(zip(names, unified_labels(names), strict=True))
    sets = {text: label_set(filter(None, map(usual.get, found))) for text, found in parts.items()}
    return tuple(map(sets.get, written))


def ticked_labels(columns: Mapping[str, Sequence[Cell]], several: bool | None) -> tuple[Label, ...]:
    """From a 0/1 column per label. A row of empty cells has no label yet."""
    rows = list(zip(*([bit(cell) for cell in cells] for cells in columns.values()), strict=True))
    sets = {
        row: label_set(name for name, on in zip(columns, row, strict=True) if on)
        if set(row) != {None}
        else None
        for row in set(rows)
    }
    if not several and all(names is None or len(names) == 1 for names in sets.values()):
        return tuple([names[0] if (names := sets[row]) else None for row in rows])
    return tuple(map(sets.__getitem__, rows))


def bit(cell: Cell) -> bool | None:
    return _BITS.get(cell_text(cell).strip().lower())


def label_text(label: Label) -> str | None:
    """As a person reads it, and as one cell holds it."""
    if not isinstance(label, tuple):
        return label
    return _as_list(label) if not label or any(JOINT in name for name in label) else JOINT.join(label)


def label_cells(labels: Sequence[Label]) -> Sequence[str | None]:
    """A column that reads back as these labels: joined where that is plain, and else as lists."""
    distinct = list(set(labels))
    texts = dict(zip(distinct, map(label_text, distinct), strict=True))
    with suppress(Unclear):
        read = (
            read_labels(list(texts.values()), None)
            if any(isinstance(one, tuple) for one in distinct)
            else distinct
        )
        if list(map(names_in, read)) == list(map(names_in, distinct)):
            return [texts[label] for label in labels]
    return [None if label is None else _as_list(names_in(label)) for label in labels]


def respelled(labels: Sequence[Label], classes: Sequence[str], several: bool) -> tuple[Label, ...]:
    """Another file's labels, spelled as these classes. That file alone may not show what is joined."""
    known, exact = {label_key(name): name for name in classes}, set(classes)

    def names(name: str) -> list[str]:
        if name in exact:
            return [name]
        keys = [label_key(part.strip()) for part in _ANY_MARK.split(name)]
        is_joined = several and label_key(name) not in known and known.keys() >= set(keys)
        return [known[key] for key in keys] if is_joined else [known.get(label_key(name), name)]

    found = {label: label_set(chain.from_iterable(map(names, names_in(label)))) for label in set(labels)}
    return tuple(
        [None if label is None else found[label] if several else found[label][0] for label in labels]
    )


def _as_list(names: Sequence[str]) -> str:
    return json.dumps(names, ensure_ascii=False)


def _listed(text: str) -> list[str] | None:
    """As JSON, Python or NumPy print a list."""
    text = choices[1] if (choices := CHOICES.fullmatch(text)) else text
    if text[:1] + text[-1:] not in ("[]", "()", "{}") or len(text) > _LONGEST_LIST:
        return None
    if re.fullmatch(r"\[[\d.\s]*\]|\[('[^']*'\s+)+'[^']*'\]", text):
        return re.findall(r"(?<=['\[\s])[\d.]+" if "'" not in text else r"'([^']*)'", text)
    for parse in json.loads, ast.literal_eval:
        with (
            suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            items = parse(text)
            if isinstance(items, list | tuple | set) and all(isinstance(i, str | int | float) for i in items):
                return [cell_text(item) for item in items]
    return None


def _vectors(lists: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Lists of one length, of 0 and 1, stand for the places of their ones."""
    bits = {text: [bit(item.removesuffix(".")) for item in items] for text, items in lists.items()}
    lengths = set(map(len, bits.values()))
    if len(lengths) != 1 or lengths.pop() < 2 or any(None in row for row in bits.values()):
        return {}
    return {text: [str(place) for place, on in enumerate(row) if on] for text, row in bits.items()}


def _split(labels: set[str], several: bool | None, doubts: bool) -> dict[str, list[str]]:
    """A mark joins labels if all parts of one label occur elsewhere too. Short of that, it is unclear."""
    parts = {label: [label] for label in labels}
    unclear: list[tuple[str, str]] = []

    def divide(pieces: Mapping[str, list[str]]) -> None:
        parts.update({label: [p for name in names for p in pieces[name]] for label, names in parts.items()})

    for mark in _MARKS:
        names = set(chain.from_iterable(parts.values()))
        pieces = _pieces(names, mark, glue=True)
        uses = Counter(chain.from_iterable({frozenset(map(label_key, found)) for found in pieces.values()}))
        joined = [name for name in sorted(names) if len(set(pieces[name])) > 1]
        if any(all(uses[label_key(piece)] > 1 for piece in pieces[name]) for name in joined):
            divide(_pieces(names, mark, glue=mark not in _SURE_MARKS))
        elif joined:
            unclear.append((mark, joined[0]))
    if any(len(names) > 1 for names in parts.values()) or not doubts:
        return parts
    if several:
        marks = [mark for mark, _ in unclear] or [m for m in _SURE_MARKS if re.search(m, "".join(labels))]
        for mark in marks[:1]:
            divide(_pieces(set(chain.from_iterable(parts.values())), mark, glue=mark not in _SURE_MARKS))
    elif unclear:
        raise Unclear(unclear[0][1])
    return parts


def _pieces(names: set[str], mark: str, glue: bool) -> dict[str, list[str]]:
    """With `glue`, two parts that never occur apart stay one name, as in 水利、环境与公共设施."""
    between = re.compile(rf"(\s*{mark}\s*)(?=\S)" if mark == "#" else rf"(\s*{mark}[\s]*)")
    cut = {name: between.split(name) for name in names}
    words = {name: [part for part in parts[::2] if part] for name, parts in cut.items()}
    uses = Counter(chain.from_iterable(words.values()))
    pairs = Counter(chain.from_iterable(map(pairwise, words.values())))
    found = {}
    for name, parts in cut.items():
        pieces = parts[:1]
        for before, joint, part in zip(parts[:-2:2], parts[1::2], parts[2::2], strict=True):
            if glue and 0 < pairs[before, part] == uses[before] == uses[part]:
                pieces[-1] += joint + part
            else:
                pieces.append(part)
        found[name] = list(filter(None, pieces)) or [name]
    return found
