"""A report as a value. HTML and Word both render it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, TypeAlias

from textcls.i18n import _
from textcls.views.plots import Plot
from textcls.views.tables import Table


@dataclass(frozen=True)
class Text:
    text: str
    kind: Literal["heading", "lead", "plain", "note", "code"] = "plain"


@dataclass(frozen=True)
class Exhibit:
    caption: str
    content: Table | Plot
    shaded: bool = False  # a table of counts, by each one's share of its row


Block: TypeAlias = Text | Exhibit


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]

    def numbered(self) -> Iterator[Block]:
        """Without what is empty, and with each exhibit's number in its caption."""
        tables, figures = count(1), count(1)
        for block in self.blocks:
            if isinstance(block, Text):
                yield from [block] * bool(block.text)
            elif not isinstance(block.content, Table):
                yield replace(
                    block,
                    caption=_("Figure {number}. {caption}", number=next(figures), caption=block.caption),
                )
            elif block.content.rows:
                yield replace(
                    block, caption=_("Table {number}. {caption}", number=next(tables), caption=block.caption)
                )
