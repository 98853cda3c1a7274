"""Whether files are tables, documents, or lists with a document on each line."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median

from textcls.corpus.corpus import File, Layout, Receipt, Skipped
from textcls.errors import ChoiceNeeded
from textcls.i18n import Message
from textcls.reading.detect.columns import breadth
from textcls.reading.detect.conventions import COMPANION, NOTES, key
from textcls.reading.detect.file_names import is_page, places_of, stem_of
from textcls.reading.sources.files import SourceFile

_TABLE_EXTENSIONS = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")
_PROGRAM_EXTENSIONS = (".py", ".pyc", ".ipynb", ".sh", ".bat", ".js", ".css", ".pkl", ".npy")
_MOST_CLASS_FILES = 200


def without_companions(entries: Sequence[SourceFile]) -> tuple[list[SourceFile], list[Skipped]]:
    """Sets aside the read-me, word lists and programs that travel with a corpus."""
    top = min((entry.name.count("/") for entry in entries), default=0)
    aside = {entry.name for entry in entries if _is_companion(entry, at_top=entry.name.count("/") == top)}
    kept = [entry for entry in entries if entry.name not in aside]
    if not kept:
        return list(entries), []
    reason = Message("By its name, this file is a note, a word list or a program.")
    return kept, [Skipped(name, reason) for name in sorted(aside)]


def _is_companion(entry: SourceFile, at_top: bool) -> bool:
    name = entry.name.rpartition("/")[2].lower()
    if COMPANION.search(name) or name.endswith(_PROGRAM_EXTENSIONS):
        return True
    may_be_note = at_top and entry.kind == "text" and not name.endswith((".csv", ".tsv", ".jsonl"))
    return may_be_note and re.sub(r"[\W_]", "", key(stem_of(entry.name))) in NOTES


def find_layout(
    name: str, entries: Sequence[SourceFile], glance: Callable[[File], tuple[bool, int]], like: Receipt | None
) -> Layout:
    """`glance` says whether a text file starts like a table, and how many lines it starts with."""
    if 2 * sum(is_page(entry.name) for entry in entries) > len(entries):
        return "folders"
    tables = sum(entry.kind != "text" or entry.name.lower().endswith(_TABLE_EXTENSIONS) for entry in entries)
    if len(entries) == 1 or 2 * tables >= len(entries):
        return "table"
    if len(entries) > _MOST_CLASS_FILES:
        return "folders"
    places = places_of([entry.name for entry in entries], halves_by_file=True)
    folders = Counter((place.half, place.folder) for place in places if place.folder)
    has_class_folders = len({folder for _, folder in folders}) > 1
    if has_class_folders and max(folders.values()) > 1:
        return "folders"
    heads = [glance(entry.file) for entry in entries if entry.kind == "text"]
    tables += sum(is_table for is_table, _ in heads)
    if 2 * tables >= len(entries):
        return "table"
    lines = median(count for _, count in heads)
    stems = {place.stem for place in places}
    if has_class_folders:
        return "lines" if lines >= 5 else "folders"
    if len(stems) == 1:
        return "lines"
    if lines <= 1 or median(map(breadth, stems)) > 24:
        return "folders"
    if like and like.layout != "table":
        return like.layout
    if 2 * sum(bool(re.search(r"\d", stem)) for stem in stems) <= len(stems):
        return "lines"
    if len(stems) > 20:
        return "folders"
    message = Message(
        "Each file of {name} could be one document, or a class with a document on each line. "
        "Choose the layout.",
        name=name,
    )
    raise ChoiceNeeded(message, "layout", ("folders", "lines"))
