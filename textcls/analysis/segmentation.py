"""One text as cleaning and the segmenter see it."""

import re
from dataclasses import dataclass, replace
from difflib import Match, SequenceMatcher
from itertools import takewhile

from textcls.experiment.experiment import Experiment
from textcls.features.counting import is_counted
from textcls.text.cleaning import changes, clean
from textcls.text.engines import Mode
from textcls.text.segmenting import cutter

# Up to closing marks and any quotes after them, or a full stop before a space, or a line's end.
_SENTENCE = re.compile(r".+?(?:[。!?！？]+[”’」』）)]*|\.(?=\s)|\n|$)\s*", re.S)
_MOST_SHOWN = 2_000  # characters
_SEARCHED = 300  # documents
_AROUND = 20, 50  # characters before and after the first difference


@dataclass(frozen=True)
class Token:
    word: str
    counted: bool  # False for punctuation and stop words


def cut_sentences(experiment: Experiment, text: str, mode: Mode) -> list[list[Token]]:
    """The words of each sentence at the beginning of a text."""
    spec = experiment.feature_spec
    cut = cutter(replace(spec.segmenting, mode=mode))
    sentences = map(cut, _SENTENCE.findall(clean(text, spec.segmenting.cleaning)[:_MOST_SHOWN]))
    tokens = ([Token(w, is_counted(w, spec.stopwords)) for w in words if w.strip()] for words in sentences)
    return list(filter(None, tokens))


def cleaning_examples(experiment: Experiment, text: str) -> dict[str, tuple[str, str]]:
    """Per step, a passage before and after it: from this text, or else from a sample of the corpus."""
    texts = experiment.own.texts
    examples: dict[str, tuple[str, str]] = {}
    for candidate in (text, *texts[:: len(texts) // _SEARCHED + 1]):
        for step, before, after in changes(candidate[:_MOST_SHOWN], experiment.settings.cleaning):
            if step not in examples:
                examples[step] = _passages(before, after)
    return examples


def _passages(before: str, after: str) -> tuple[str, str]:
    """Around the first difference, and ending where both agree again."""
    same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False)))
    old, new = (text[max(same - _AROUND[0], 0) : same + _AROUND[1]] for text in (before, after))
    if max(len(before), len(after)) <= same + _AROUND[1]:
        return old, new
    *_, last, _ = [Match(len(old), len(new), 0), *SequenceMatcher(None, old, new).get_matching_blocks()]
    if last.a + last.size <= _AROUND[0]:  # they never do
        return old, new
    return old[: last.a + last.size], new[: last.b + last.size]
