"""Archives become the files that they hold, in memory."""

import gzip
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias
from zlib import crc32

from textcls.corpus.corpus import File
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.progress import report
from textcls.reading import limits
from textcls.reading.refusals import locked, refusing_damage
from textcls.reading.sources.decoding import decode_names
from textcls.reading.sources.files import opened

Admit: TypeAlias = Callable[[File, int, int], None]  # counts an archive's files and bytes, or refuses them
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH = b"\x75\x70"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def zip_members(file: File, admit: Admit) -> Iterator[File]:
    with opened(file) as stream:
        with refusing_damage(file.name):
            archive = zipfile.ZipFile(stream)
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        admit(file, len(members), sum(member.file_size for member in members))
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise locked(file.name)
        if method := next((m.compress_type for m in members if m.compress_type not in _METHODS), None):
            raise InputError(
                "{name} is packed with {method}, which is not supported. Pack it again as an ordinary ZIP, "
                "or unpack it and give the folder.",
                name=file.name,
                method=zipfile.compressor_names.get(method, str(method)).capitalize(),  # type: ignore[attr-defined]
            )
        contents = []
        for position, member in enumerate(members):
            if position % 2000 == 1999:
                report(Message("Unpacking {name}", name=file.name), position / len(members))
            with refusing_damage(file.name), archive.open(member) as packed:
                # Bounded, in case the stated size is false.
                contents.append(packed.read(member.file_size + 1))
    for name, data in zip(_zip_names(members, contents), contents, strict=True):
        if not name.endswith("\\"):
            yield _member(file, name, data)


def _zip_names(members: Sequence[zipfile.ZipInfo], contents: Sequence[bytes]) -> list[str]:
    stated = list(map(_unicode_name, members))
    # Without the UTF-8 flag, zipfile has read a name's bytes as code page 437.
    raw = [m.orig_filename.encode("cp437") for m, name in zip(members, stated, strict=True) if not name]
    decoded = iter(decode_names(raw, contents))
    return [name or next(decoded) for name in stated]


def _unicode_name(member: zipfile.ZipInfo) -> str | None:
    """By the UTF-8 flag, or from the Unicode Path field, which zipfile reads only from Python 3.12."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    extra, checksum = member.extra, crc32(member.orig_filename.encode("cp437")).to_bytes(4, "little")
    while extra:
        end = 4 + int.from_bytes(extra[2:4], "little")
        if extra.startswith(_UNICODE_PATH) and extra[5:9] == checksum:
            return extra[9:end].decode(errors="replace")
        extra = extra[end:]
    return None


def tar_members(file: File, admit: Admit) -> Iterator[File]:
    names, data = [], []
    with opened(file) as stream, refusing_damage(file.name), tarfile.TarFile(fileobj=stream) as archive:
        for member in archive:
            admit(file, 1, member.size if member.issparse() else 0)
            if not member.isdir():  # a link is not followed, and is listed as a file without text
                packed = archive.extractfile(member) if member.isfile() else None
                names.append(member.name.encode(archive.encoding or "utf-8", "surrogateescape"))
                data.append(packed.read() if packed else b"")
    for name, content in zip(decode_names(names, data), data, strict=True):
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
