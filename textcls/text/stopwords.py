"""Which tokens are words, and which words say nothing about a topic."""

import re
from collections.abc import Iterable
from functools import cache

from textcls.text.cleaning import PLACEHOLDERS, Cleaning, clean_word

EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")
_WORD = re.compile(rf"[^\W_]|{EMOJI.pattern}")
_BETWEEN_WORDS = re.compile(r"[\s,，、;；]+")
_LETTER = re.compile(r"[^\W\d_]")

# Common stop lists drop these, and with them the difference between 好吃 and 不好吃.
_HALVES = "t don doesn didn isn wasn aren weren hasn haven hadn won wouldn couldn shouldn"  # of don't
_NEGATIONS = f"""
不 没 没有 无 非 未 别 不是 不如 不比 不得 不成 不怕 太 很 最 更 非常 极了 但 但是 可是 不过 却
no not nor never cannot but very too {_HALVES}
"""
NEGATION_AND_DEGREE = frozenset(_NEGATIONS.split())
_JUDGEMENTS = "好 差 大 小 多 少 慢 一般"
_CHINESE_EXTRA = """
已经 一下 一直 一次 一点 一位 一名 一家 一场 一款 一项 一些 有点 这种 这是 这家 这一 那种 不会 不能 不要 不到
能够 应该 可能 进行 成为 目前 现在 之后 之前 以后 以前 表示 认为 前 里 次 两 想 还给 都是 也是 只能 真的
"""
_ENGLISH = """
a an the this that these those some any each every all both either such other another own same
i me my mine myself we us our ours you your yours he him his she her hers it its they them their theirs
who whom whose which what when where why how there here am is are was were be been being do does did doing
have has had having will would shall should can could may might must s m d ll re ve
and or if then than so as because while until although though whether also just only still yet
of in on at to for from with by about into onto over under up down out off through between during
before after again once more most much many
"""


def is_word(token: str) -> bool:
    return token.isalnum() or _WORD.search(token) is not None


def is_meaningful(token: str) -> bool:
    """Whether this token could be about a topic."""
    return (
        _LETTER.search(token) is not None
        and not (len(token) == 1 and token.isascii())
        and token not in PLACEHOLDERS
        and token.lower() not in _function_words()
    )


def is_listed(token: str) -> bool:
    """Whether a list of top terms shows it by default. 不 and 太 mark a class of reviews."""
    return is_meaningful(token) or (token in NEGATION_AND_DEGREE and token not in _HALVES.split())


def stop_list(own: Iterable[str], built_in: bool, cleaning: Cleaning) -> frozenset[str]:
    """The words that the models do not see, in lower case. A line that lists words gives each of them."""
    listed = (word for line in own for word in (line, *_BETWEEN_WORDS.split(line)) if word)
    words = frozenset(clean_word(word, cleaning).lower() for word in listed)
    return words | (_function_words() - NEGATION_AND_DEGREE) if built_in else words


@cache
def _function_words() -> frozenset[str]:
    from stopwordsiso import stopwords

    words = {*stopwords("zh"), *f"{_CHINESE_EXTRA} {_ENGLISH} {_NEGATIONS}".split()}
    return frozenset(filter(is_word, words)) - set(_JUDGEMENTS.split())
