"""Labels as text: which spellings are one class, and the order of classes."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from unicodedata import normalize

import numpy as np

from textcls.corpus.corpus import Cell, Label, cell_text

_LIST_OF_ONE = re.compile(r"""\[(?:"([^"\\]*)"|'([^'\\]*)'|(-?\d*))\]""")  # as labelling tools export a label
CHOICES = re.compile(r'\{\s*"choices"\s*:\s*(\[.*\])\s*\}', re.S)  # Label Studio's
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # NFKC would also take ① for 1
_WHOLE_FLOAT = re.compile(r"(-?\d+)\.0+")


def label_key(label: str) -> str:
    """Equal for the spellings of one class, which differ in case, width, an accent's encoding or `.0`."""
    return normalize("NFC", _whole(label.translate(_NARROW))).casefold()


def unified_labels(cells: Sequence[Cell]) -> tuple[str | None, ...]:
    """Spellings that differ in case, width or surrounding space become the most frequent of them."""
    written = list(map(cell_text, cells))
    counts = Counter(written)
    trimmed = {label: _trimmed(label) for label in counts}
    spellings: Counter[str] = Counter()
    for label, count in counts.items():
        spellings[trimmed[label]] += count
    usual: dict[str, str] = {}
    for spelling, _ in spellings.most_common():
        usual.setdefault(label_key(spelling), spelling)
    final = {label: usual[label_key(spelling)] or None for label, spelling in trimmed.items()}
    return tuple(map(final.__getitem__, written))


def _trimmed(label: str) -> str:
    label = label.replace("\u200b", "").strip().removeprefix("__label__")
    if choices := CHOICES.fullmatch(label):
        label = choices[1]
    if label.startswith("[") and "\\" in label:
        with suppress(ValueError):
            label = json.dumps(json.loads(label), ensure_ascii=False)
    return _whole("".join(one.groups("")).strip() if (one := _LIST_OF_ONE.fullmatch(label)) else label)


def _whole(label: str) -> str:
    return whole[1] if (whole := _WHOLE_FLOAT.fullmatch(label)) else label


def sorted_classes(names: Iterable[str]) -> tuple[str, ...]:
    """Numbers by their value, so that 2 stands before 10, then the other names."""
    return tuple(sorted(names, key=lambda name: (len(name) if name.isdecimal() else np.inf, name)))


def names_in(label: Label) -> tuple[str, ...]:
    return (label,) if isinstance(label, str) else label or ()


def classes_in(labels: Iterable[Label]) -> tuple[str, ...]:
    return sorted_classes({name for label in set(labels) for name in names_in(label)})


def label_set(names: Iterable[str]) -> tuple[str, ...]:
    return sorted_classes(set(names))
