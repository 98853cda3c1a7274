"""Which columns hold the text, the label and the split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textcls.corpus.corpus import ReadOptions, Receipt, cell_text
from textcls.errors import ChoiceNeeded
from textcls.i18n import Message
from textcls.reading.detect import conventions
from textcls.reading.detect.columns import Profile, filled, profile, spread
from textcls.reading.detect.conventions import HALF, QUESTION, hints_at, key
from textcls.reading.detect.ticks import PREFIX, tick_columns
from textcls.reading.refusals import NoTextColumn, no_such_column, which_label
from textcls.reading.table import SourceTable

_IDS = frozenset({"id", "idx", "index", "no", "unnamed", "split", "划分", "编号", "編號", "序号", "序號"})


@dataclass(frozen=True)
class Roles:
    text: tuple[str, ...]
    label: str | None
    split: str | None
    ticks: tuple[str, ...] = ()


def find_roles(name: str, table: SourceTable, options: ReadOptions, like: Receipt | None, ask: bool) -> Roles:
    """Without `ask`, doubt about the label column means no labels."""
    text = tuple(_named(name, table, column, "text") for column in options.text)
    label = _named(name, table, options.label, "label") if options.label else None
    split = next((column for column in table.columns if column != label and _is_split(table, column)), None)
    known = {key(column): column for column in table.columns}
    is_alike = False
    if like and False not in (like.header, table.receipt.header):
        is_alike = bool(like.text) and all(key(column) in known for column in like.text)
        if is_alike and not text:
            text = tuple(known[key(column)] for column in like.text)
        if options.label is None and like.label and known.get(key(like.label)) not in (split, *text):
            label = known.get(key(like.label))
    free = {
        column: profile(cells)
        for column, cells in table.columns.items()
        if column not in (label, split) and not conventions.is_own_output(column)
    }
    text = text or (_find_text(name, free),)
    if label is None and options.label is None:
        others = {column: found for column, found in free.items() if column not in text}
        if ticks := _ticks(table, others, options, like if is_alike else None):
            return Roles(text, None, split, ticks)
        # New texts that come in the training corpus's columns, less its label, have no other label.
        candidates, is_plain = _label_candidates(table, others, by_name_only=is_alike and not ask)
        if len(candidates) == 1 and is_plain:
            label = candidates[0]
        elif candidates and ask:
            raise which_label(name, candidates)
    return Roles(text, label, split)


def _ticks(
    table: SourceTable, others: Mapping[str, Profile], options: ReadOptions, like: Receipt | None
) -> tuple[str, ...]:
    """Two such columns among other facts are too few to tell, and a column that is named a label wins."""
    if like and (like.ticks or like.label):
        return like.ticks if set(like.ticks) <= others.keys() else ()
    if table.receipt.header is False:
        return ()
    found = tick_columns({name: table.columns[name] for name in others}, any_name=bool(options.multilabel))
    if found and found[0].startswith(PREFIX):
        return found
    rest = [
        name for name in others if name not in found and not hints_at(name, _IDS) and not name.isdecimal()
    ]
    is_named = any(key(name) in conventions.LABEL for name in others) or any(
        hints_at(name, conventions.LABEL) and others[name].is_classes for name in rest
    )
    is_plain = options.multilabel is None and (len(found) > 2 or not rest)
    return found if not is_named and (options.multilabel or is_plain) else ()


def _named(name: str, table: SourceTable, wanted: str, option: str) -> str:
    matches = [wanted] if wanted in table.columns else [c for c in table.columns if key(c) == key(wanted)]
    if not matches:
        raise no_such_column(name, wanted, option, table.columns)
    return matches[0]


def _is_split(table: SourceTable, column: str) -> bool:
    values = set(filled(spread(table.columns[column], 600))) - {column}
    named = key(column) in conventions.SPLIT or (key(column).startswith("split") and len(column) < 9)
    halves = {match.lastgroup if (match := HALF.fullmatch(value)) else None for value in values}
    if key(column) in conventions.LABEL or None in halves:
        return False
    return bool(halves) if named else halves >= {"train", "test"}


def _find_text(name: str, columns: Mapping[str, Profile]) -> str:
    used = {column: found for column, found in columns.items() if found.filled}
    named = {c: p for c, p in used.items() if key(c) in conventions.TEXT and 2 * p.filled >= p.rows}
    worded = {c: p for c, p in named.items() if p.words}  # a column of counts may be called 评论
    unnamed = {c: p for c, p in used.items() if key(c) not in conventions.LABEL}
    prose = {c: p for c, p in unnamed.items() if p.is_prose or (p.words and key(c) in conventions.TEXT_HINTS)}
    # Codes and short repeated phrases are texts where nothing else is, but not a lone label among numbers.
    rest = {c: p for c, p in unnamed.items() if p.numbers < 0.5}
    if len(rest) == 1 and len(used) > 1 and next(iter(rest.values())).is_classes:
        rest = {}
    if not (candidates := worded or prose or named or rest):
        empty = [column for column in columns if key(column) in conventions.TEXT]
        if empty:
            return empty[0]
        raise NoTextColumn(name)

    def weight(column: str) -> float:
        found = candidates[column]
        variety = 1 if not found.repeats else 0.25
        return found.breadth * found.filled * variety * (3 if hints_at(column, conventions.TEXT_HINTS) else 1)

    best = max(map(weight, candidates))
    close = tuple(column for column in candidates if 1.5 * weight(column) > best)
    if len(close) > 1:
        message = Message("Several columns of {name} could hold the text. Choose one or more.", name=name)
        raise ChoiceNeeded(message, "text", close)
    return close[0]


def _label_candidates(
    table: SourceTable, columns: Mapping[str, Profile], by_name_only: bool
) -> tuple[list[str], bool]:
    """The best columns for the label: by their names if any has one, else by their values.

    Also whether one alone would plainly be the label: in a record of many facts, an unknown name is not.
    """
    classes = [column for column, found in columns.items() if found.is_classes]
    named = [column for column in columns if key(column) in conventions.LABEL]
    used = [column for column in named if columns[column].filled or any(table.columns[column])]
    tiers = [[c for c in used if key(c) == "label"], [c for c in used if c in classes], used]
    free = [column for column in columns if not _is_circumstance(table, column)]
    if not by_name_only:
        unnamed = [column for column in classes if column in free]
        varied = [column for column in unnamed if columns[column].distinct > 1]
        tiers += [
            [column for column in unnamed if hints_at(column, conventions.LABEL)],
            named[:1],  # a column that is still to be filled in
            [column for column in unnamed if hints_at(column, conventions.LABEL_HINTS)],
            [column for column in varied if columns[column].repeats],
            varied,
            unnamed if len(columns) == 1 or table.receipt.header is False else [],
            [column for column in free if len(columns) == 1 and columns[column].may_be_classes],
        ]
    best = next((tier for tier in tiers if tier), [])
    has_facts = any(
        c not in best and not hints_at(c, _IDS) and not c.isdecimal() and not columns[c].is_prose
        for c in columns
    )
    if len(best) > 1 and _say_the_same(table, best):
        best = [min(best, key=lambda column: columns[column].numbers)]
    is_named = any(c in named or hints_at(c, conventions.LABEL_HINTS) or QUESTION.fullmatch(c) for c in best)
    return best, is_named or not has_facts


def _is_circumstance(table: SourceTable, column: str) -> bool:
    """By its name, or by values such as 城东店 and 3月 under a name that does not say label."""
    if key(column) in conventions.OTHER or hints_at(column, conventions.CIRCUMSTANCES):
        return True
    values = filled(spread(table.columns[column], 100))
    is_place_or_time = bool(values) and all(map(conventions.PLACE_OR_TIME.fullmatch, values))
    return is_place_or_time and not hints_at(column, conventions.LABEL_HINTS)


def _say_the_same(table: SourceTable, columns: Sequence[str]) -> bool:
    """As a class's number and its name do."""
    samples = [list(map(cell_text, spread(table.columns[column], 600))) for column in columns]
    combinations = len(set(zip(*samples, strict=True)))
    return all(len(set(sample)) == combinations < len(sample) for sample in samples)
