"""Archives become the files that they hold, in memory."""

import gzip
import re
import tarfile
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from textcls.corpus.corpus import File, Skipped
from textcls.corpus.reading import limits
from textcls.corpus.reading.decoding import decode_names
from textcls.corpus.reading.files import opened, size_of
from textcls.corpus.reading.kinds import ARCHIVES, Entry, kind_of
from textcls.corpus.reading.refusals import locked, refusing_damage
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.progress import report

_CLUTTER = re.compile(r"/(__MACOSX/|\.(?!\.?/)|~\$|(thumbs\.db|desktop\.ini|Icon\r|_SUCCESS)$)", re.I)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@dataclass
class Contents:
    """What was found. The counts run over all archives together, so that many small ones cannot add up."""

    entries: list[Entry] = field(default_factory=list)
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
        contents.entries.append(Entry(file, kind))
        return
    limits.check_nesting(file.name, depth + 1)
    contents.formats.append(kind)
    for member in {"zip": _zip_members, "tar": _tar_members, "gzip": _gzip_member}[kind](file, contents):
        _add(member, contents, depth + 1)


def _zip_members(file: File, contents: Contents) -> Iterator[File]:
    with opened(file) as stream:
        with refusing_damage(file.name):
            archive = zipfile.ZipFile(stream)
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        contents.admit(file, len(members), sum(member.file_size for member in members))
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise locked(file.name)
        for position, (member, name) in enumerate(zip(members, _zip_names(members), strict=True)):
            if position % 2000 == 1999:
                report(Message("Unpacking {name}", name=file.name), position / len(members))
            with refusing_damage(file.name), archive.open(member) as packed:
                data = packed.read(member.file_size + 1)  # bounded, in case the stated size is false
            if not name.endswith("\\"):
                yield _member(file, name, data)


def _zip_names(members: Sequence[zipfile.ZipInfo]) -> list[str]:
    # Without the UTF-8 flag, zipfile has read a name's bytes as code page 437.
    raw = [member.orig_filename.encode("cp437") for member in members if not member.flag_bits & _UTF8_NAME]
    decoded = iter(decode_names(raw))
    return [member.filename if member.flag_bits & _UTF8_NAME else next(decoded) for member in members]


def _tar_members(file: File, contents: Contents) -> Iterator[File]:
    names, data = [], []
    with opened(file) as stream, refusing_damage(file.name), tarfile.TarFile(fileobj=stream) as archive:
        for member in archive:
            contents.admit(file, 1, member.size if member.issparse() else 0)
            if member.isfile() and (packed := archive.extractfile(member)):
                names.append(member.name.encode(archive.encoding or "utf-8", "surrogateescape"))
                data.append(packed.read())
    for name, content in zip(decode_names(names), data, strict=True):
        yield _member(file, name, content)


def _gzip_member(file: File, contents: Contents) -> Iterator[File]:
    blocks: list[bytes] = []
    with opened(file) as stream, refusing_damage(file.name), gzip.open(stream) as packed:
        while block := packed.read(limits.MEGABYTE):  # gzip states no size that can be trusted
            blocks.append(block)
            contents.admit(file, 0, len(block))
            limits.check_unpacked(file.name, len(blocks) * limits.MEGABYTE, packed=stream.tell())
    yield File(file.name, b"".join(blocks))


def _member(archive: File, name: str, data: bytes) -> File:
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    return File("/".join([archive.name, *parts]), data)
