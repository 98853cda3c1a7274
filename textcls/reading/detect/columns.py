"""What cells and columns look like."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from textcls.corpus.corpus import Cell, cell_text

T = TypeVar("T")

_NUMBER = re.compile(
    r"[-+−(]?[$¥￥€£]?[\d.,:/\sT年月日+−-]*\d[日秒Z%元)]?([eE][-+]?\d+|\s?[AP]M)?( (GMT|UTC)\S*)?"
)
# A link, nested JSON, an id, an address or a file name.
_CODE = re.compile(r'https?://\S+|\[?\{".*|(?=.*[\d@/_])[!-~]+', re.A)
NO_ANSWER = frozenset({"(空)", "(跳过)", "（空）", "（跳过）"})  # as 问卷星 writes it
_ERRORS = frozenset(["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"])
_NOTHING = NO_ANSWER | _ERRORS
_LETTER = re.compile(r"[^\W\d_]")


def is_error(text: str | None) -> bool:
    return text in _ERRORS


def is_answer(text: str) -> bool:
    stripped = text.strip()
    return bool(stripped) and stripped not in _NOTHING


def filled(cells: Sequence[Cell]) -> list[str]:
    return [text for cell in cells if (text := cell_text(cell).strip())]


def is_number(text: str) -> bool:
    """Also a date, a time or an amount."""
    return len(text) < 40 and bool(_NUMBER.fullmatch(text))


def breadth(text: str) -> int:
    """Length on screen, where a Chinese character is two letters wide."""
    return (len(text) + len(text.encode("utf-8", "replace"))) // 2


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """A sample from start to end, since files are often sorted by label."""
    if len(items) <= count:
        return items
    # Runs of neighbours, so that classes which take turns are all seen.
    step = len(items) / (count // 10)
    return [item for run in range(count // 10) for item in items[int(run * step) : int(run * step) + 10]]


@dataclass(frozen=True)
class Profile:
    """A column, judged by a sample of its cells."""

    rows: int
    filled: int
    distinct: int
    breadth: float  # the mean, over filled cells
    numbers: float  # the share of filled cells that are numbers or dates
    measures: float  # the share that are numbers, but no small whole ones
    words: float  # the share that are written in words

    @property
    def repeats(self) -> bool:
        return self.distinct <= 0.7 * self.filled

    @property
    def is_prose(self) -> bool:
        return self.words >= 0.5 and (not self.repeats or self.breadth >= 16)

    @property
    def may_be_classes(self) -> bool:
        """Few rows of many classes hardly repeat."""
        return self.measures < 0.5 and self.breadth <= 50 and self.distinct < 0.95 * self.filled

    @property
    def is_classes(self) -> bool:
        too_few_to_repeat = self.filled <= (2 if self.words < 0.5 else 8) and self.breadth <= 16
        return (
            bool(self.filled)
            and self.measures < 0.5
            and self.breadth <= 50
            and (self.repeats or too_few_to_repeat)
        )


def profile(cells: Sequence[Cell]) -> Profile:
    sample = spread(cells, 600)
    answers = Counter(map(str.strip, map(cell_text, sample)))
    texts = [(text[:200], times) for text, times in answers.items() if is_answer(text)]
    numbers = [(text, times) for text, times in texts if is_number(text)]
    count = sum(times for _, times in texts)

    def mean(measure: Callable[[str], int], among: list[tuple[str, int]]) -> float:
        return sum(measure(text) * times for text, times in among) / max(1, count)

    return Profile(
        rows=len(sample),
        filled=count,
        distinct=len({text.casefold() for text in answers if is_answer(text)}),
        breadth=mean(breadth, texts),
        numbers=mean(bool, numbers),
        measures=mean(lambda text: not re.fullmatch(r"[-+−]?\d{1,6}([.,]0+)?", text), numbers),
        words=mean(_is_words, texts),
    )


def _is_words(text: str) -> bool:
    return bool(_LETTER.search(text)) and not is_number(text) and not _CODE.fullmatch(text)
