"""The encoder's vectors of texts, each computed once."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from threading import Lock

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.encoder.installed import Encoder
from textcls.encoder.running import encode
from textcls.encoder.vector_cache import load_vectors, save_vectors
from textcls.i18n import Message
from textcls.progress import Countdown

_LONGEST_TOKEN = 12  # characters, on a generous average
_SAVE_EVERY = 500  # texts


@dataclass(eq=False, init=False)  # so that the disk cache knows it by the stage that made it
class Meanings:
    """The vectors of a corpus's rows. A row is encoded when it is first asked for."""

    def __init__(
        self, encoder: Encoder, texts: Sequence[str], clean: Callable[[str], str], cache: Path | None
    ) -> None:
        self.encoder, self.cache, self._texts, self._clean = encoder, cache, texts, clean
        self._vectors = np.zeros((len(texts), encoder.width), np.float16)
        self._done, self._lock = np.zeros(len(texts), bool), Lock()

    def __getitem__(self, rows: Ints) -> Floats:
        self.prepare(rows)
        return self._vectors[rows].astype(np.float32)

    def of_text(self, text: str) -> Floats:
        return np.asarray(meanings_of(self.encoder, [self._clean(text)], None)[0], np.float32)

    def prepare(self, rows: Ints) -> None:
        if self._done[rows].all():
            return
        with self._lock:
            wanted = rows[~self._done[rows]]
            texts = [self._clean(self._texts[row]) for row in wanted.tolist()]
            self._vectors[wanted] = meanings_of(self.encoder, texts, self.cache)
            self._done[wanted] = True


def meanings_of(encoder: Encoder, texts: Sequence[str], cache: Path | None) -> Floats:
    """(texts, width). Work that is stopped goes on from the cache."""
    openings = [text.strip()[: _LONGEST_TOKEN * encoder.most_tokens] for text in texts]
    salt = encoder.origin.digest.encode()
    keys = [blake2b(text.encode(errors="replace"), digest_size=16, key=salt).digest() for text in openings]
    known = load_vectors(cache, keys) if cache else {}
    missing = {key: text for key, text in zip(keys, openings, strict=True) if key not in known}
    if missing:
        known |= _encoded(encoder, list(missing), list(missing.values()), cache)
    vectors = np.frombuffer(b"".join(map(known.__getitem__, keys)), np.float16)
    return vectors.reshape(len(texts), encoder.width)


def _encoded(encoder: Encoder, keys: list[bytes], texts: list[str], cache: Path | None) -> dict[bytes, bytes]:
    work = [min(len(text), 2 * encoder.most_tokens) + 4 for text in texts]
    countdown, done = Countdown(Message("Encoding texts"), sum(work)), 0
    vectors: dict[bytes, bytes] = {}
    unsaved: dict[bytes, bytes] = {}
    try:
        countdown.reach(0)
        with closing(encode(encoder, texts)) as batches:
            for places, batch in batches:
                for place, vector in zip(places, batch, strict=True):
                    vectors[keys[place]] = unsaved[keys[place]] = vector.tobytes()
                    done += work[place]
                if cache and len(unsaved) >= _SAVE_EVERY:
                    save_vectors(cache, unsaved)
                    unsaved = {}
                countdown.reach(done)
    finally:
        if cache:
            save_vectors(cache, unsaved)
    return vectors
