"""The readable files among those given, and what each is by its content: an extension may be wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from textcls.corpus.corpus import File, Skipped
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.reading import limits
from textcls.reading.formats.protocol import Input
from textcls.reading.formats.registry import FORMATS
from textcls.reading.refusals import locked
from textcls.reading.sources.archives import ARCHIVES
from textcls.reading.sources.files import SourceFile, bytes_of, size_of

_CLUTTER = re.compile(r"/(__MACOSX/|\.(?!\.?/)|~\$|(thumbs\.db|desktop\.ini|Icon\r|_SUCCESS)$)", re.I)


_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(hei|avif)", re.S
)
_OTHER_ARCHIVE = re.compile(rb"Rar!\x1a|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd")
_OFFICE_FOLDERS = {"word/document.xml", "ppt/presentation.xml"}


def kind_of(file: File) -> str:
    """A binary format, an archive, or else "text". Refuses a file of a known kind that we do not read."""
    given = Input(file)
    start, names = given.start, given.zip_names or frozenset()
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        _check_old_office(file)
    for name, found in FORMATS.items():
        if found.binary and found.recognises(given):
            return name
    if (
        start.startswith((b"%PDF-", b"{\\rtf"))
        or names & _OFFICE_FOLDERS
        or {"mimetype", "content.xml"} <= names
    ):
        raise _formatted_document(file.name)
    if {"model.json", "word_codes.npy"} <= names:
        raise InputError("{name} is a saved model. Load it on the Predict page.", name=file.name)
    if _PICTURE.match(start):
        raise InputError("{name} is a picture, not text. Use a table or text files.", name=file.name)
    if _OTHER_ARCHIVE.match(start):
        raise InputError("{name} is a kind of archive that cannot be read. Pack it as a ZIP.", name=file.name)
    if given.zip_names is not None:
        return "zip"
    return (
        "gzip"
        if start.startswith(b"\x1f\x8b")
        else "tar"
        if start[257:263] in (b"ustar\0", b"ustar ")
        else "text"
    )


def _check_old_office(file: File) -> None:
    data = bytes_of(file)
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise locked(file.name)
    if any(stream.encode("utf-16-le") in data for stream in ("WordDocument", "PowerPoint Document")):
        raise _formatted_document(file.name)


def _formatted_document(name: str) -> InputError:
    return InputError(
        "{name} is a PDF, Word or slide file, which cannot be read. Save it as text.", name=name
    )


@dataclass
class Contents:
    """What was found. The counts run over all archives together, so that many small ones cannot add up."""

    entries: list[SourceFile] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    formats: list[str] = field(default_factory=list)
    files: int = 0
    unpacked: int = 0

    def admit(self, archive: File, files: int, size: int) -> None:
        self.files += files
        self.unpacked += size
        limits.check_files(archive.name, self.files)
        limits.check_unpacked(archive.name, size, packed=size_of(archive))
        limits.check_unpacked(archive.name, self.unpacked)


def unpack(files: Sequence[File]) -> Contents:
    """Every readable file. A file in an archive is named `archive.zip/folder/file.txt`."""
    contents = Contents()
    for file in files:
        if isinstance(file.content, bytes):
            limits.check_upload(file.name, len(file.content))
        contents.admit(file, 1, 0)
        _add(file, contents, depth=0)
    return contents


def _add(file: File, contents: Contents, depth: int) -> None:
    chosen_by_user = "/" not in file.name
    if not chosen_by_user and _CLUTTER.search(file.name):
        contents.skipped.append(Skipped(file.name, Message("This is a hidden or system file.")))
        return
    try:
        kind = kind_of(file)
    except InputError as error:
        if chosen_by_user:
            raise
        contents.skipped.append(Skipped(file.name, error.message))
        return
    if kind not in ARCHIVES:
        contents.entries.append(SourceFile(file, kind))
        return
    limits.check_nesting(file.name, depth + 1)
    contents.formats.append(kind)
    for member in ARCHIVES[kind](file, contents.admit):
        _add(member, contents, depth + 1)
