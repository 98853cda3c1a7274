"""Files that a page was given beside the corpus, kept so that they outlast a reload and a restart."""

from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from textcls.atomic import cannot_write, drafted
from textcls.corpus.corpus import File, ReadOptions
from textcls.errors import InputError
from textcls.paths import make_private_folder
from textcls.project.quota import check_room
from textcls.project.records import pack, unpack

SUFFIX = ".kept"


@dataclass(frozen=True)
class Attachment:
    """The latest files of one kind. They lie beside their project, and go with it."""

    path: Path
    quota: int | None

    @property
    def revision(self) -> int | None:
        """Changes with the files, and is None where there are none."""
        try:
            return self.path.stat().st_mtime_ns
        except OSError:
            return None

    def save(self, files: tuple[File, ...], options: ReadOptions = ReadOptions()) -> None:  # noqa: B008
        contents = [file.content for file in files if isinstance(file.content, bytes)]
        try:
            make_private_folder(self.path.parent)
            check_room(self.path, sum(map(len, contents)), self.quota)
            with drafted(self.path, mode=0o600) as draft, ZipFile(draft, "w") as archive:
                archive.writestr("names", pack([file.name for file in files]))
                archive.writestr("options", pack(options))
                for number, content in enumerate(contents):
                    archive.writestr(str(number), content)
        except OSError as error:
            raise cannot_write(self.path, error) from error

    def load(self) -> tuple[tuple[File, ...], ReadOptions]:
        try:
            with ZipFile(self.path) as archive:
                names = unpack(tuple[str, ...], archive.read("names"))
                files = tuple(File(name, archive.read(str(number))) for number, name in enumerate(names))
                return files, unpack(ReadOptions, archive.read("options"))
        except (OSError, BadZipFile, ValueError, LookupError) as error:
            raise InputError("The file that was loaded here is gone or damaged. Load it again.") from error

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
