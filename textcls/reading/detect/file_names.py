"""What the folders and names of files say: their class, and their half."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from textcls.reading.detect.conventions import HALF, UNLABELLED, key, split_named
from textcls.reading.sources.files import shared_depth
from textcls.reading.table import NamedSplit

_EXTENSIONS = re.compile(
    r"(?<=.)(\.(txt|text|csv|tsv|tab|dat|md|xls[xmb]?|ods|jsonl?|ndjson|parquet|html?|utf-?8|zip|tar|t?gz))+$",
    re.I,
)
_PORTION = re.compile(  # a part of a corpus, not a class
    r"(19|20)\d\d([-_.年]?\d\d?[月日]?){0,2}年?|\d+月|(part|batch|chunk|shard|data|file|export|sheet)[\W_]*\d.*"
    r"|[\W\d]*of[\W\d]*|第.{1,3}(批|部分)",
    re.I,
)


@dataclass(frozen=True)
class Place:
    half: NamedSplit | None
    outer_folder: str | None
    folder: str | None  # the innermost: the class, if folders name classes
    stem: str  # the class, if files do


def stem_of(name: str) -> str:
    return _EXTENSIONS.sub("", name.rpartition("/")[2])


def places_of(names: Sequence[str], halves_by_file: bool) -> list[Place]:
    """`halves_by_file` lets a name like `test.csv` count, which it should not for one document's name."""
    folders = [tuple(name.split("/")[:-1]) for name in names]
    shared = shared_depth(folders)
    folders = [parts[shared:] for parts in folders]
    stems = [stem_of(name) for name in names]
    half_of = cache(split_named)
    paths = [(*parts, stem) if halves_by_file else parts for parts, stem in zip(folders, stems, strict=True)]
    halves = [next(filter(None, map(half_of, path)), None) for path in paths]
    if "train" not in halves or len(set(halves) - {None}) < 2:  # a class may be called `train`, or `test`
        halves = [None] * len(names)
    below = {pair: _without_half(*pair) for pair in set(zip(folders, halves, strict=True))}
    # The halves may each wrap their classes in a folder of their own.
    wrapped = {
        half: shared_depth([parts for (_, h), parts in below.items() if h == half]) for half in set(halves)
    }
    if len({parts for parts in below.values() if parts}) > len(wrapped) or None in wrapped:
        wrapped = dict.fromkeys(wrapped, 0)
    classes = {pair: _class_folders(parts[wrapped[pair[1]] :]) for pair, parts in below.items()}
    return [
        Place(
            half, *classes[parts, half], HALF.sub("", stem).strip("_-. ") if half and halves_by_file else stem
        )
        for parts, stem, half in zip(folders, stems, halves, strict=True)
    ]


def file_classes(places: Sequence[Place]) -> list[str | None]:
    """For files that each hold many texts: their folders' names if those differ, else their own."""
    folders = [place.folder for place in places]
    stems = [None if _PORTION.fullmatch(place.stem) else place.stem or None for place in places]
    for names in (folders, stems):
        if len(set(names) - {None}) > 1:
            return list(map(class_named, names))
    return [None] * len(places)


def class_named(name: str | None) -> str | None:
    return None if name is None or key(name) in UNLABELLED else name


def _without_half(folders: tuple[str, ...], half: NamedSplit | None) -> tuple[str, ...]:
    """Without `train.zip/train_corpus`, but with a class called `test` below it."""
    start = next(
        (place for place, folder in enumerate(folders) if half and split_named(folder) == half), None
    )
    if start is None:
        return folders
    end = start + 1
    if end < len(folders) and _EXTENSIONS.search(folders[start]) and split_named(folders[end]) == half:
        end += 1
    return folders[:start] + folders[end:]


def _class_folders(folders: tuple[str, ...]) -> tuple[str | None, str | None]:
    """The outermost and innermost, passing over years and batches. An archive's name is the last resort."""
    plain = [folder for folder in folders if not _EXTENSIONS.search(folder)]
    named = [folder for folder in plain if not _PORTION.fullmatch(folder)]
    candidates = named or plain[-1:] or [stem_of(folder) for folder in folders[-1:]]
    return (candidates[0], candidates[-1]) if candidates else (None, None)


def is_page(name: str) -> bool:
    return name.lower().endswith((".html", ".htm", ".shtml", ".xhtml"))
