"""Where a grid of cells starts, and whether its first row names the columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from textcls.corpus.corpus import Cell, cell_text
from textcls.reading.detect import conventions
from textcls.reading.detect.columns import breadth, filled, is_number, profile
from textcls.reading.detect.conventions import hints_at, key
from textcls.reading.table import Row

HEAD_ROWS = 300
TITLE_ROWS = 20
_QUALTRICS = {"ResponseID", "Response ID", "Start Date"}
_ORANGE_TYPES = {"d", "discrete", "c", "continuous", "s", "string", "t", "time", "text"}
_ORANGE_FLAGS = re.compile(r"(\s*(class|meta|ignore|weight|[cmiw]|\w+=\S+))+")
_NAMES = conventions.TEXT_HINTS | conventions.LABEL_HINTS | conventions.OTHER


@dataclass(frozen=True)
class Expectation:
    """What is known of a header before the file is opened."""

    header: bool | None = None
    names: frozenset[str] = frozenset()  # as keys: the columns that the user or the training corpus names

    def count_names(self, cells: Sequence[Cell]) -> int:
        return sum(key(text) in _NAMES or key(text) in self.names for text in filled(cells) if len(text) < 99)

    def is_sure_of(self, cells: Sequence[Cell]) -> bool:
        """One name like `no` or `question` is not enough: it may be a label, or begin a sentence."""
        plain = conventions.TEXT | conventions.LABEL | self.names
        return self.count_names(cells) >= min(2, len(cells)) or any(
            key(text) in plain for text in filled(cells)
        )


def find_start(head: Sequence[Row], expected: Expectation) -> tuple[int, bool]:
    """The position of the table's first row among these, and whether that row is a header."""
    positions = [position for position, (_, cells) in enumerate(head) if filled(cells)]
    rows = [head[position][1] for position in positions]
    counts = [len(filled(cells)) for cells in rows]
    usual = Counter(counts[len(counts) // 3 :]).most_common(1)[0][0]
    if expected.header is not False and count_subheadings(filled(rows[0]), [cells for _, cells in head[1:3]]):
        return positions[0], True
    if expected.header is not False:
        for index in range(min(TITLE_ROWS, len(rows))):
            titles_above = max(counts[:index], default=0) < counts[index] or _follows_gap(positions, index)
            names = expected.count_names(rows[index])
            wide_enough = counts[index] >= min(2, usual) and not _is_title(rows, index, expected)
            is_named = wide_enough and names >= (1 if titles_above else 2) and _stands_apart(rows, index)
            if is_named and (
                expected.is_sure_of(rows[index]) or _looks_like_header(rows[index], rows[index + 1 :])
            ):
                return positions[index], True
    first = next((index for index, count in enumerate(counts[:TITLE_ROWS]) if count >= usual), 0)
    if expected.header or (expected.header is None and _looks_like_header(rows[first], rows[first + 1 :])):
        return positions[first], True
    # With no header below them, short rows are titles only if a blank row sets them off.
    return positions[first if _follows_gap(positions, first) else 0], False


def count_subheadings(header: Sequence[str], below: Sequence[Sequence[Cell]]) -> int:
    """Qualtrics writes its questions and their ids under the header, and Orange its types and roles."""
    first, second, *_ = [*map(filled, below), [], []] if header else [[], []]
    if second and all(cell.startswith('{"ImportId"') for cell in second):
        return 2
    if _QUALTRICS.intersection(first):
        return 1
    is_typed = sum(cell.lower() in _ORANGE_TYPES for cell in first) * 2 >= len(header) and bool(first)
    return 2 * (is_typed and all(map(_ORANGE_FLAGS.fullmatch, second)))


def _follows_gap(positions: Sequence[int], index: int) -> bool:
    return index > 0 and positions[index] > positions[index - 1] + 1


def _is_title(rows: Sequence[Sequence[Cell]], index: int, expected: Expectation) -> bool:
    """Whether a better header follows, as it does below `Date, 2026-01-15`."""
    cells = rows[index]
    better = max(map(expected.count_names, rows[index + 1 : index + 6]), default=0)
    return better > expected.count_names(cells) or (
        any(map(is_number, filled(cells))) and 2 * expected.count_names(cells) <= len(filled(cells)) <= 2
    )


def _stands_apart(rows: Sequence[Sequence[Cell]], index: int) -> bool:
    """False for a row of data whose label happens to be a word like `question`."""
    cells = rows[index]
    below = [row for row in rows[index + 1 :] if row != cells]
    names = [(place, key(cell_text(cell))) for place, cell in enumerate(cells)]
    names = [(place, name) for place, name in names if name in _NAMES]
    return len(names) != 1 or names[0][1] not in map(key, _column(below, names[0][0]))


def _looks_like_header(cells: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    tops = [cell_text(cell).strip() for cell in cells]
    if len(tops) > 1 and tops in ([str(n) for n in range(len(tops))], ["", *map(str, range(len(tops) - 1))]):
        return any(profile(_column(below, place)).is_prose for place in range(len(tops)))  # pandas' default
    votes = [_vote(top, _column(below, place)) for place, top in enumerate(tops) if top]
    return sum(votes) >= 2


def _vote(top: str, cells: Sequence[str]) -> int:
    """How strongly a column's first cell differs from the rest, in the way that a name does."""
    if not cells:
        return 0
    column = profile(cells)
    if is_number(top) or key(top) in map(key, cells):
        return -3
    is_survey_question = column.is_classes and not column.is_prose and top.endswith(("?", "？"))
    if column.numbers > 0.9 or is_survey_question:
        return 3
    hinted = breadth(top) <= 16 and hints_at(top, _NAMES) and not hints_at(top[-1], frozenset("。？！了吗"))
    if column.is_prose and not column.is_classes:
        short = breadth(top) <= 20 and 2 * breadth(top) <= median(map(breadth, cells))
        return 1 + hinted if short else -1 if breadth(top) > 20 else 0
    return 1 + hinted if column.repeats or hinted else 0


def _column(rows: Sequence[Sequence[Cell]], place: int) -> list[str]:
    return filled([cells[place] for cells in rows if place < len(cells)])
