"""Files on their way to a browser. Each has an unguessable address, which works once."""

import secrets
from threading import Timer

FOLDER = "_downloads"
_LIFETIME = 120  # seconds
_files: dict[str, bytes] = {}


def put(content: bytes) -> str:
    """The file's address, relative to any page."""
    address = f"{FOLDER}/{secrets.token_hex(24)}"
    _files[address] = content
    expiry = Timer(_LIFETIME, take, [address])
    expiry.daemon = True
    expiry.start()
    return address


def holds(address: str) -> bool:
    return address in _files


def take(address: str) -> bytes | None:
    return _files.pop(address, None)
