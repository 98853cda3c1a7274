"""Turns texts into vectors. Equal texts get equal vectors, whatever is encoded beside them."""

from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from textcls.arrays import Floats
from textcls.encoder.installed import Encoder
from textcls.errors import InputError
from textcls.workers import CORES

_TEXTS_AT_ONCE = 5_000
_TOKENS_AT_ONCE = 512  # a batch of this size stays in a core's cache


def encode(encoder: Encoder, texts: Sequence[str]) -> Generator[tuple[list[int], Floats], None, None]:
    """Batches of places in `texts`, with their unit vectors in 16 bits. Only a text's beginning is read."""
    model, tokenizer = _loaded(encoder.folder, encoder.most_tokens)

    def vectors(places: list[int], tokens: list[list[int]]) -> tuple[list[int], Floats]:
        states = np.asarray(model.forward_batch(tokens).last_hidden_state)
        pooled = states.mean(axis=1) if encoder.pooling == "mean" else states[:, 0]
        return places, (pooled / np.linalg.norm(pooled, axis=1, keepdims=True).clip(min=1e-9)).astype(
            np.float16
        )

    running: deque[Future[tuple[list[int], Floats]]] = deque()
    with ThreadPoolExecutor(CORES) as pool:
        for batch in _batches(tokenizer, texts):
            running.append(pool.submit(vectors, *batch))
            if len(running) > 2 * CORES:
                yield running.popleft().result()
        yield from (future.result() for future in running)


def _batches(tokenizer: Any, texts: Sequence[str]) -> Iterator[tuple[list[int], list[list[int]]]]:
    """Texts of one length go together: padding would cost time, and change the last digits."""
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        part = list(texts[first : first + _TEXTS_AT_ONCE])
        tokens = [found.ids or [0] for found in tokenizer.encode_batch(part, encode_special_tokens=True)]
        by_length = defaultdict(list)
        for place, ids in enumerate(tokens):
            by_length[len(ids)].append(place)
        for length, places in by_length.items():
            size = max(_TOKENS_AT_ONCE // length, 1)
            for start in range(0, len(places), size):
                batch = places[start : start + size]
                yield [first + place for place in batch], [tokens[place] for place in batch]


@lru_cache(maxsize=1)
def _loaded(folder: Path, most_tokens: int) -> tuple[Any, Any]:
    import ctranslate2
    from tokenizers import Tokenizer, Truncation

    try:
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.truncation, tokenizer.padding = Truncation(most_tokens), None
        model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=CORES, intra_threads=1)
        return model, tokenizer.compile()
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            "The encoder in {folder} is missing or damaged. Delete that folder, and get the encoder again.",
            folder=str(folder),
        ) from error
