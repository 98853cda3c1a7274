"""Markers that give a text's class away: a header line, a source tag, the class's own name.

A topic word marks its class too, and is what a model should learn. So only what is set apart from the prose
at either end of a text is suspected.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from textcls.corpus.edits import Edit
from textcls.corpus.health.findings import Finding, Remedy
from textcls.corpus.health.rows import Rows, firsts
from textcls.i18n import Message

COMMON = 0.3  # of a class's texts carry the tag
NEARLY_ALL = 0.8  # the same, for an opening or ending that nothing sets apart
EXCLUSIVE = 0.9  # of the texts that carry it are in that class, were all classes of one size
_FEWEST = 8  # texts; fewer can agree by chance
_CLASSES, _SAMPLE, _PER_CLASS = 100, 1200, 80
_HEAD, _TAIL = 200, 100
_ROUNDS = 4

_TAG = re.compile(
    r"[【\[(（<#][^\n【\[(（<]{1,30}?[】\])）>#]"  # 【体育】
    r"|\b\w{1,12}[:：] ?[\w.-]{1,30}"  # 来源：新华网
    r"|\b[a-z][a-z0-9.-]{1,40}\.(?:com|net|org|edu|gov|cn)\b"
)
# `体育 | …`, or with the text reversed, `… - Reuters`. A space sets words apart in Chinese only.
_SET_APART = re.compile(r"[^\W_]{1,20}(?: ?[:：|｜_—\t]+| -+|--+|(?<=[^\0-\x7f])[\s/-]|\s(?=[^\0-\x7f]))")

Samples = dict[str, list[str]]


def label_leak(rows: Rows, phrases: Sequence[str]) -> Iterator[Finding]:
    samples = _without(phrases, _samples(rows))
    leaks: dict[str, str] = {}
    for _ in range(_ROUNDS):  # cutting one marker can lay bare the next
        found = _markers(samples)
        if not found:
            break
        leaks |= found
        samples = _without(list(found), samples)
    if not leaks:
        return
    carriers = {
        phrase: [row for row in np.flatnonzero(rows.in_classes({name})).tolist() if phrase in rows.texts[row]]
        for phrase, name in leaks.items()
    }
    example = max(leaks, key=lambda phrase: len(carriers[phrase]))
    marked = tuple(sorted(set().union(*carriers.values())))
    message = Message(
        "A marker gives the class away in {count:,} of the texts, as “{phrase}” does for “{label}”. "
        "Scores will be too high if new texts lack such markers.",
        count=len(marked),
        phrase=example.strip(),
        label=leaks[example],
    )
    cuts = tuple(Edit("add", "phrases", phrase) for phrase in leaks)
    yield Finding("label_leak", message, marked, Remedy(Message("Cut the markers out of every text"), cuts))


def _samples(rows: Rows) -> Samples:
    """Distinct training texts from all over each of the largest classes."""
    distinct = firsts(rows.groups, rows.labelled & ~rows.test)
    names = [name for name, size in rows.class_sizes(distinct).items() if size >= _FEWEST][:_CLASSES]
    if len(names) < 2:
        return {}
    size = min(_PER_CLASS, _SAMPLE // len(names))
    samples = {}
    for name in names:
        members = np.flatnonzero(distinct & rows.targets.rows_of(name))
        chosen = members[np.argsort(rows.groups[members])[:size]]  # groups are in the order of a hash
        samples[name] = [_ends(rows.texts[row].strip()) for row in chosen]
    return samples


def _ends(text: str) -> str:
    return text if len(text) <= _HEAD + _TAIL else f"{text[:_HEAD]}\0{text[-_TAIL:]}"


def _without(phrases: Sequence[str], samples: Samples) -> Samples:
    for phrase in phrases:
        samples = {name: [text.replace(phrase, "") for text in texts] for name, texts in samples.items()}
    return samples


def _markers(samples: Samples) -> dict[str, str]:
    """Each marker with its class, longest first, so that cutting one never breaks another."""
    tags = {name: Counter(tag for text in texts for tag in _tags(text)) for name, texts in samples.items()}
    found = {}
    for name, texts in samples.items():
        for tag, count in tags[name].items():
            # A rule or a page number names no source.
            if count >= max(_FEWEST, COMMON * len(texts)) and (name in tag or any(map(str.isalpha, tag))):
                shares = {other: tags[other][tag] / len(samples[other]) for other in samples}
                if shares[name] >= EXCLUSIVE * sum(shares.values()):
                    found[tag] = name
    return dict(sorted((found or _named_ends(samples)).items(), key=lambda item: (-len(item[0]), item)))


def _tags(text: str) -> set[str]:
    text = text.strip()
    tags = set(_TAG.findall(text))
    if "\n" in text:
        tags.update(line.strip() for line in text.split("\n"))
    if opening := _SET_APART.match(text):
        tags.add(opening[0])
    if ending := _SET_APART.match(text[:-30:-1]):
        tags.add(ending[0][::-1])
    return {tag for tag in tags if "\0" not in tag}


def _named_ends(samples: Samples) -> dict[str, str]:
    """Openings and endings that run into the prose, but name the class: `新浪体育讯北京时间…`."""
    found = {}
    for name, texts in samples.items():
        opening = _shared_opening([text.strip() for text in texts])
        ending = _shared_opening([text.strip()[::-1] for text in texts])[::-1]
        for phrase, has in ((opening, str.startswith), (ending, str.endswith)):
            if len(phrase) > 1 and name.casefold() in phrase.casefold() and "\0" not in phrase:
                shares = {
                    other: sum(has(text.strip(), phrase) for text in sample) / len(sample)
                    for other, sample in samples.items()
                }
                if shares[name] >= EXCLUSIVE * sum(shares.values()):
                    found[phrase] = name
    return found


def _shared_opening(texts: list[str]) -> str:
    """The longest opening that nearly all of the texts have."""
    ordered = sorted(texts)
    reach = max(_FEWEST, round(NEARLY_ALL * len(texts))) - 1
    return max(map(_common_start, ordered, ordered[reach:]), key=len)


def _common_start(one: str, other: str) -> str:
    return one[: sum(takewhile(bool, map(str.__eq__, one, other)))]
