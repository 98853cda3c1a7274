"""Text files that are each one document, or hold one on each line."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textcls.corpus.corpus import Cell, Layout, ReadOptions, Receipt, Skipped
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.reading import limits
from textcls.reading.detect.file_names import Place, class_named, file_classes, is_page, places_of
from textcls.reading.refusals import NothingToRead, no_such_column, which_label
from textcls.reading.sources import decoding
from textcls.reading.sources.files import SourceFile, bytes_of
from textcls.reading.sources.lines import ask_encoding
from textcls.reading.table import SourceTable


def document_table(
    name: str, entries: Sequence[SourceFile], layout: Layout, options: ReadOptions, keep_all: bool
) -> SourceTable:
    """`keep_all` also keeps the files outside the class folders, and asks nothing about labels."""
    places = places_of([entry.name for entry in entries], halves_by_file=layout == "lines")
    classes = {"label": file_classes(places)} if layout == "lines" else _folder_classes(places)
    label = _label_column(name, classes, options.label, ask=not keep_all)
    strays = _strays(places) if layout == "folders" and not keep_all else set()
    rows: list[tuple[str, str, int]] = []
    encodings: Counter[str] = Counter()
    skipped, refusals = [], []
    for position, (entry, encoding) in enumerate(
        zip(entries, _encodings(name, entries, options.encoding), strict=True)
    ):
        if reason := _reason_to_skip(entry, position in strays):
            skipped.append(Skipped(entry.name, reason))
            continue
        try:
            text = _decoded(entry, encoding, bool(options.encoding))
        except InputError as error:
            skipped.append(Skipped(entry.name, error.message))
            refusals.append(error)
            continue
        encodings[str(encoding)] += not text.isascii()
        if layout == "lines" and not text.strip():
            skipped.append(Skipped(entry.name, NothingToRead(entry.name).message))
        elif layout == "lines":
            limits.check_shape(entry.name, len(rows) + text.count("\n"), 3)
        rows += [(source, part, position) for source, part in _parts(entry.name, text, layout)]
    if refusals and not rows:
        raise refusals[0]
    sources, texts, positions = zip(*rows, strict=True) if rows else ((), (), ())
    columns: dict[str, tuple[Cell, ...]] = {"source": sources, "text": texts}
    columns |= {column: tuple(names[at] for at in positions) for column, names in classes.items()}
    receipt = Receipt(
        layout=layout,
        formats=tuple(sorted({"html" if is_page(entry.name) else "text" for entry in entries})),
        encodings=tuple(encoding for encoding, _ in (+encodings or encodings).most_common()),
        text=("text",),
        label=label,
        skipped=tuple(skipped),
    )
    return SourceTable(columns, sources, receipt, tuple(places[at].half for at in positions))


def _folder_classes(places: Sequence[Place]) -> dict[str, list[str | None]]:
    """One column, or two where the folders might be `class/source` as well as `source/class`."""
    outer = [class_named(place.outer_folder) for place in places]
    inner = [class_named(place.folder) for place in places]
    if len({place.outer_folder for place in places} - {None}) < 2:
        return {"label": inner}
    # A folder with documents of its own is a class, whatever subfolders it has.
    if set(outer) <= {one for one, other in zip(outer, inner, strict=True) if one == other}:
        return {"label": outer}
    return {"outer_folder": outer, "inner_folder": inner}


def _label_column(
    name: str, classes: dict[str, list[str | None]], wanted: str | None, ask: bool
) -> str | None:
    if wanted in classes:
        return wanted
    if wanted == "" or (len(classes) > 1 and not ask):
        return None
    if len(classes) > 1:
        raise no_such_column(name, wanted, "label", classes) if wanted else which_label(name, classes)
    return "label" if any(classes["label"]) else None


def _strays(places: Sequence[Place]) -> set[int]:
    """The files outside the class folders. A test half that has no such folders is merely unlabelled."""
    if len({place.folder for place in places} - {None}) < 2:
        return set()
    sorted_halves = {None, "train", *(place.half for place in places if place.folder)}
    return {at for at, place in enumerate(places) if not place.folder and place.half in sorted_halves}


def _reason_to_skip(entry: SourceFile, is_stray: bool) -> Message | None:
    if entry.kind != "text":
        return Message("This is a table among documents.")
    return Message("This file is outside the class folders.") if is_stray else None


def _encodings(name: str, entries: Sequence[SourceFile], named: str | None) -> list[str | None]:
    """Each file may have its own."""
    if named:
        return [decoding.named_encoding(named)] * len(entries)
    most = decoding.TABLE_BYTES if len(entries) < 100 else decoding.DOCUMENT_BYTES
    files = (bytes_of(entry.file) if entry.kind == "text" else b"" for entry in entries)
    found = decoding.detect_each(files, most, Message("Reading {name}", name=name))
    strays = decoding.agreed(found)
    return [strays.get(encoding, encoding) for encoding in found]


def _decoded(entry: SourceFile, encoding: str | None, named: bool) -> str:
    if encoding is None:
        raise decoding.not_text(entry.name)
    text = bytes_of(entry.file).decode(encoding, decoding.MARK_ERRORS)
    if decoding.is_misread(text, named):
        raise ask_encoding(entry.file, encoding, lambda line: decoding.UNDECODABLE in line)
    return decoding.without_marks(text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\x1a")


def _parts(name: str, text: str, layout: Layout) -> Iterator[tuple[str, str]]:
    if layout == "folders":
        yield name, text
    else:
        yield from ((f"{name}:{number}", line) for number, line in enumerate(text.split("\n"), 1))
