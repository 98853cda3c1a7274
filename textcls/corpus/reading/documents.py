"""Text files that are each one document, or hold one on each line."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textcls.corpus.corpus import Cell, Layout, ReadOptions, Receipt, Skipped
from textcls.corpus.reading import decoding, limits
from textcls.corpus.reading.cells import spread
from textcls.corpus.reading.conventions import Half
from textcls.corpus.reading.files import bytes_of
from textcls.corpus.reading.kinds import Entry
from textcls.corpus.reading.markup import is_page
from textcls.corpus.reading.places import Place, class_named, file_classes, places_of
from textcls.corpus.reading.table import Table
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.progress import report


def document_table(entries: Sequence[Entry], layout: Layout, options: ReadOptions, keep_all: bool) -> Table:
    """`keep_all` also keeps the files outside the class folders."""
    places = places_of([entry.name for entry in entries], halves_by_file=layout == "lines")
    has_classes = layout == "folders" and len({place.folder for place in places} - {None}) > 1
    labels = file_classes(places) if layout == "lines" else [class_named(place.folder) for place in places]
    sample_size = decoding.TABLE_SAMPLE if len(entries) < 100 else decoding.DOCUMENT_SAMPLE
    samples = (decoding.sample_of(bytes_of(entry.file), sample_size) for entry in spread(entries, 200))
    western = decoding.may_be_western(b"\n".join(samples))
    named = decoding.named_encoding(options.encoding) if options.encoding else None
    rows: list[tuple[str, str, str | None, Half | None]] = []
    encodings: Counter[str] = Counter()
    skipped, refusals = [], []
    for position, (entry, place, label) in enumerate(zip(entries, places, labels, strict=True)):
        if position % 2000 == 1999:
            report(Message("Reading documents"), position / len(entries))
        if reason := _reason_to_skip(entry, place, has_classes and not keep_all):
            skipped.append(Skipped(entry.name, reason))
            continue
        try:
            text, encoding = _decoded(entry, named, sample_size, western)
        except InputError as error:
            skipped.append(Skipped(entry.name, error.message))
            refusals.append(error)
            continue
        encodings[encoding] += not text.isascii()
        if layout == "lines":
            limits.check_shape(entry.name, len(rows) + text.count("\n"), 3)
        rows += [(source, part, label, place.half) for source, part in _parts(entry.name, text, layout)]
    if refusals and not rows:
        raise refusals[0]
    sources, texts, classes, halves = zip(*rows, strict=True) if rows else ((), (), (), ())
    columns: dict[str, tuple[Cell, ...]] = {"source": sources, "text": texts, "label": classes}
    receipt = Receipt(
        layout=layout,
        formats=tuple(sorted({"html" if is_page(entry.name) else "text" for entry in entries})),
        encodings=tuple(encoding for encoding, _ in (+encodings or encodings).most_common()),
        text=("text",),
        label="label" if options.label != "" and any(classes) else None,
        skipped=tuple(skipped),
    )
    return Table(columns, sources, receipt, halves)


def _reason_to_skip(entry: Entry, place: Place, needs_class: bool) -> Message | None:
    if entry.kind != "text":
        return Message("This is a table among documents.")
    if needs_class and place.folder is None and place.half != "test":
        return Message("This file is outside the class folders.")
    return None


def _decoded(entry: Entry, named: str | None, sample_size: int, western: bool) -> tuple[str, str]:
    data = bytes_of(entry.file)
    encoding = named or decoding.detect(decoding.sample_of(data, sample_size), sample_size, western)
    if encoding is None:
        raise decoding.not_text(entry.name)
    text = decoding.checked(data.decode(encoding, decoding.MARK_ERRORS), entry.name, encoding, bool(named))
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\x1a"), encoding


def _parts(name: str, text: str, layout: Layout) -> Iterator[tuple[str, str]]:
    if layout == "folders":
        yield name, text
    else:
        yield from ((f"{name}:{number}", line) for number, line in enumerate(text.split("\n"), 1))
