"""The user dictionary, in jieba's format: `word [frequency] [part of speech]`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from textcls.text.cleaning import fold

# ICTCLAS tags as jieba uses them. Any other trailing word is part of the entry, as in `machine learning`.
_TAGS = "[a-z]|a[dgn]|d[fg]|m[gq]|n[grstwxz]|nrfg|nrt|r[grz]|tg|u[dgjlvz]|v[dginq]|zg|eng"
_LINE = re.compile(
    rf"(?P<word>.+?)(?:\s+(?P<frequency>[0-9]{{1,9}})(?:\s+(?P<any_tag>[A-Za-z]+))?|\s+(?P<tag>{_TAGS}))?"
)
# No engine splits a Latin word, so the number in `iPhone 15` can be no frequency.
_NUMBERED_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]* [1-9][0-9]{0,3}")
_LATIN = re.compile("[0-9a-z]")
MAX_ENTRY_LENGTH = 100


@dataclass(frozen=True)
class DictionaryEntry:
    word: str
    frequency: int | None = None  # 0 takes the word out of the engine's own dictionary
    tag: str | None = None


def parse_dictionary(lines: Sequence[str], texts: Sequence[str]) -> tuple[DictionaryEntry, ...]:
    """The entries of these lines. A line that stands whole in a text, like `Mate 60`, is one word."""
    matches = [m for line in lines if (m := _LINE.fullmatch(_spaced(line.strip()[:MAX_ENTRY_LENGTH])))]
    whole = _occurring({_comparable(m[0]) for m in matches if m[0] != m["word"]}, texts)
    return tuple(
        DictionaryEntry(m[0]) if _comparable(m[0]) in whole or _NUMBERED_NAME.fullmatch(m[0]) else _entry(m)
        for m in matches
    )


def _spaced(line: str) -> str:
    """`word,100,n`, as a spreadsheet saves it, and `word n 100`, as HanLP has it."""
    line = re.sub(r"(?<=[^0-9])[,，]([0-9]{0,9})(?:[,，]([a-z]*))?$", r" \1 \2", line).strip()
    return re.sub(rf"(?<=[^ -~])\s+({_TAGS})\s+([0-9]{{1,9}})$", r" \2 \1", line)


def _entry(match: re.Match[str]) -> DictionaryEntry:
    frequency = int(match["frequency"]) if match["frequency"] else None
    return DictionaryEntry(match["word"], frequency, match["tag"] or match["any_tag"])


def _comparable(text: str) -> str:
    return " ".join(fold(text).split())


def _occurring(lines: set[str], texts: Sequence[str]) -> set[str]:
    """The lines that occur in the texts. Only spaces are visited, so a long dictionary costs no more."""
    if not lines:
        return set()
    by_seam: dict[str, list[tuple[str, int]]] = {}
    for line in lines:
        space = line.rindex(" ")
        by_seam.setdefault(line[space - 1 : space + 2], []).append((line, space))
    return {
        line
        for text in map(_comparable, texts)
        for gap in re.finditer(" (?=[0-9a-z])", text)
        for line, space in by_seam.get(text[gap.start() - 1 : gap.start() + 2], ())
        if gap.start() >= space
        and text.startswith(line, gap.start() - space)
        and not _LATIN.match(text, gap.start() - space + len(line))
    }
