"""Archives become the files that they hold, in memory."""

import gzip
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from textcls.corpus.corpus import File
from textcls.i18n import Message
from textcls.progress import report
from textcls.reading import limits
from textcls.reading.refusals import locked, refusing_damage
from textcls.reading.sources.decoding import decode_names
from textcls.reading.sources.files import opened

Admit: TypeAlias = Callable[[File, int, int], None]  # counts an archive's files and bytes, or refuses them
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def zip_members(file: File, admit: Admit) -> Iterator[File]:
    with opened(file) as stream:
        with refusing_damage(file.name):
            archive = zipfile.ZipFile(stream)
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        admit(file, len(members), sum(member.file_size for member in members))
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


def tar_members(file: File, admit: Admit) -> Iterator[File]:
    names, data = [], []
    with opened(file) as stream, refusing_damage(file.name), tarfile.TarFile(fileobj=stream) as archive:
        for member in archive:
            admit(file, 1, member.size if member.issparse() else 0)
            if member.isfile() and (packed := archive.extractfile(member)):
                names.append(member.name.encode(archive.encoding or "utf-8", "surrogateescape"))
                data.append(packed.read())
    for name, content in zip(decode_names(names), data, strict=True):
        yield _member(file, name, content)


def gzip_member(file: File, admit: Admit) -> Iterator[File]:
    blocks: list[bytes] = []
    with opened(file) as stream, refusing_damage(file.name), gzip.open(stream) as packed:
        while block := packed.read(limits.MEGABYTE):  # gzip states no size that can be trusted
            blocks.append(block)
            admit(file, 0, len(block))
            limits.check_unpacked(file.name, len(blocks) * limits.MEGABYTE, packed=stream.tell())
    yield File(file.name, b"".join(blocks))


def _member(archive: File, name: str, data: bytes) -> File:
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    return File("/".join([archive.name, *parts]), data)


ARCHIVES = {"zip": zip_members, "tar": tar_members, "gzip": gzip_member}
