"""jieba and rjieba behind one function. Each user dictionary gets an engine of its own."""

import re
import warnings
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, Literal, TypeAlias

from textcls.text.dictionary import DictionaryEntry

Engine: TypeAlias = Literal["rjieba", "jieba"]
Mode: TypeAlias = Literal["precise", "full", "search"]
Cut: TypeAlias = Callable[[str], list[str]]

# jieba takes quadratic time on an unbroken run of characters. No sentence is this long.
_LONG_RUN = re.compile(r"([\w+#&.%-]{500})")


def engine_cut(engine: Engine, mode: Mode, entries: tuple[DictionaryEntry, ...]) -> Cut:
    """rjieba's full mode is not jieba's: it lists every character of a word, and drops unknown ones."""
    return (_rjieba if engine == "rjieba" and mode != "full" else _jieba)(entries)[mode]


@lru_cache(maxsize=2)
def _rjieba(entries: tuple[DictionaryEntry, ...]) -> dict[Mode, Cut]:
    import rjieba

    engine: Any = rjieba.Jieba() if entries else rjieba
    for entry in entries:
        engine.add_word(entry.word, entry.frequency, None)
    return {"precise": engine.cut, "search": engine.cut_for_search}


@lru_cache(maxsize=2)
def _jieba(entries: tuple[DictionaryEntry, ...]) -> dict[Mode, Cut]:
    tokenizer, frequencies, total = _jieba_dictionary()
    engine = tokenizer()
    engine.FREQ, engine.total, engine.initialized = dict(frequencies) if entries else frequencies, total, True
    for entry in entries:
        if entry.frequency == 0:  # `add_word` would pass this on to every tokenizer in the process
            engine.FREQ[entry.word] = 0
        else:
            engine.add_word(entry.word, entry.frequency)

    def in_runs(cut: Cut) -> Cut:
        return lambda text: [word for run in _LONG_RUN.split(text) for word in cut(run) if word]

    return {
        "precise": in_runs(engine.lcut),
        "full": in_runs(lambda text: engine.lcut(text, cut_all=True)),
        "search": in_runs(engine.lcut_for_search),
    }


@cache
def _jieba_dictionary() -> tuple[Any, dict[str, int], int]:
    """Built from jieba's own file: its cache lies in the shared temporary folder, and is loaded unchecked."""
    with warnings.catch_warnings(action="ignore"):  # jieba's source predates Python 3.12
        from jieba import Tokenizer

    frequencies, total = Tokenizer.gen_pfdict(Tokenizer().get_dict_file())
    return Tokenizer, frequencies, total
