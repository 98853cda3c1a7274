"""Paragraphs of a document whose lines may be hard-wrapped."""

import re

from textcls.reading.detect.columns import breadth

_SENTENCE_END = re.compile(r"([.!?。！？…:：][\"'”’」』)）]*|</p>|<br\s*/?>)$", re.I)
_INDENT = ("  ", "\t", "\u3000")


def paragraphs_of(text: str) -> list[str]:
    lines = re.split(r"\r\n|[\r\n\u2029]", text)
    margin = max(map(breadth, lines))
    paragraphs: list[list[str]] = []
    previous = ""
    for line in lines:
        if line.strip():
            if _ends_paragraph(previous, line, margin):
                paragraphs.append([])
            paragraphs[-1].append(line)
        previous = line
    return ["\n".join(lines).strip() for lines in paragraphs]


def _ends_paragraph(line: str, following: str, margin: int) -> bool:
    if not (ending := line.rstrip()[-10:]) or _SENTENCE_END.search(ending):
        return True
    if following.startswith(_INDENT) and _indent(following) > _indent(line):
        return True
    # A heading has no full stop, but ends well before the margin.
    return 2 * breadth(line) < margin and ending[-1] not in ",，、;；" and not following[0].islower()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
