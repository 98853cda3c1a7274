"""Whether a table has a 0/1 column for each label."""

import re
from collections.abc import Mapping, Sequence

from textcls.corpus.corpus import Cell
from textcls.corpus.label_sets import bit
from textcls.reading.detect import conventions
from textcls.reading.detect.columns import filled

PREFIX = "label: "  # marks such a column in an export, where its bare name would not do
# Facts about a row, which come as 0 and 1 too.
_FLAG = re.compile(
    r"(is|has|was)([\W_]|(?-i:[A-Z])).*|是否.*|有.*|已.*|.*(数|数量|次数|count|votes?|likes?)|.*(verified|vip|匿名|会员|追评|deleted).*",
    re.I,
)


def tick_columns(columns: Mapping[str, Sequence[Cell]], any_name: bool = False) -> tuple[str, ...]:
    def is_binary(cells: Sequence[Cell]) -> bool:
        return all(_are_bits(part) for part in (cells[:50], cells)) and bool(filled(list(set(cells))))

    def may_be_label(name: str) -> bool:
        is_fact = (
            _FLAG.fullmatch(name) or conventions.key(name) in conventions.OTHER or name in ("性别", "gender")
        )
        return not conventions.is_own_output(name) and (any_name or not is_fact)

    if marked := tuple(name for name in columns if name.startswith(PREFIX)):
        return marked
    found = tuple(name for name, cells in columns.items() if may_be_label(name) and is_binary(cells))
    return found if len(found) > 1 else ()


def _are_bits(cells: Sequence[Cell]) -> bool:
    return all(bit(text) is not None for text in filled(list(set(cells))))
