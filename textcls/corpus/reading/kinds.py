"""What a file is, by its content: the extension may be wrong or missing."""

import re
import zipfile
from dataclasses import dataclass
from typing import Literal, TypeAlias

from textcls.corpus.corpus import File
from textcls.corpus.reading.files import bytes_of, opened
from textcls.corpus.reading.refusals import locked, refusing_damage
from textcls.errors import InputError
from textcls.i18n import Message

Kind: TypeAlias = Literal["text", "xlsx", "xls", "ods", "parquet", "zip", "tar", "gzip"]
ARCHIVES = ("zip", "tar", "gzip")

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(hei|avif)", re.S
)
_OTHER_ARCHIVE = re.compile(rb"Rar!\x1a|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd")
_OFFICE_FOLDERS = {"word/document.xml", "ppt/presentation.xml"}


@dataclass(frozen=True)
class Entry:
    file: File
    kind: Kind

    @property
    def name(self) -> str:
        return self.file.name


def kind_of(file: File) -> Kind:
    """Refuses a file of a known kind that we do not read. Whatever is unknown may be text."""
    start = bytes_of(file, 512)
    if start.startswith((b"PK\3\4", b"PK\5\6", b"PK\7\x08")):
        return _kind_of_zip(file)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        return _kind_of_old_office(file)
    if start.startswith(b"PAR1\x15"):
        return "parquet"
    if start.startswith(b"\x1f\x8b"):
        return "gzip"
    if start[257:263] in (b"ustar\0", b"ustar "):
        return "tar"
    if start.startswith((b"%PDF-", b"{\\rtf")):
        raise _formatted_document(file.name)
    if _PICTURE.match(start):
        raise InputError(Message("{name} is a picture, not text. Use a table or text files.", name=file.name))
    if _OTHER_ARCHIVE.match(start):
        raise InputError(
            Message("{name} is a kind of archive that cannot be read. Pack it as a ZIP.", name=file.name)
        )
    return "text"


def _kind_of_zip(file: File) -> Kind:
    with opened(file) as stream, refusing_damage(file.name), zipfile.ZipFile(stream) as archive:
        names = set(archive.namelist())
        if names & {"xl/workbook.xml", "xl/workbook.bin"}:
            return "xlsx"
        if {"mimetype", "content.xml"} <= names:
            with archive.open("mimetype") as mimetype:
                if b"spreadsheet" in mimetype.read(100):
                    return "ods"
            raise _formatted_document(file.name)
        if {"model.json", "word_codes.npy"} <= names:
            raise InputError(Message("{name} is a saved model. Load it on the Predict page.", name=file.name))
        if names & _OFFICE_FOLDERS:
            raise _formatted_document(file.name)
    return "zip"


def _kind_of_old_office(file: File) -> Kind:
    data = bytes_of(file)
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise locked(file.name)
    if any(stream.encode("utf-16-le") in data for stream in ("WordDocument", "PowerPoint Document")):
        raise _formatted_document(file.name)
    return "xls"


def _formatted_document(name: str) -> InputError:
    return InputError(
        Message("{name} is a PDF, Word or slide file, which cannot be read. Save it as text.", name=name)
    )
