"""What the health check reports."""

from dataclasses import dataclass

from textcls.corpus.edits import Edit
from textcls.i18n import Message


@dataclass(frozen=True)
class Remedy:
    title: Message
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Finding:
    code: str  # stable, since scripts rely on it
    message: Message
    rows: tuple[int, ...] = ()
    remedy: Remedy | None = None

    def to_dict(self) -> dict[str, str]:
        return {"code": self.code, "message": str(self.message)}


HEALTHY = Message("The health check found nothing.")
