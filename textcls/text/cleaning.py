"""What happens to a text before it is cut into words."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from unicodedata import normalize

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"


@dataclass(frozen=True)
class Cleaning:
    html: bool = True
    unwrap: bool = True
    fold: bool = True
    simplify: bool = False
    links: bool = True
    mentions: bool = False
    numbers: bool = False
    phrases: tuple[str, ...] = ()  # cut out wherever they stand, as they are written in the file


def clean(text: str, cleaning: Cleaning) -> str:
    return clean_all([text], cleaning)[0]


def clean_all(texts: Sequence[str], cleaning: Cleaning) -> Sequence[str]:
    """A call for each text and step would take longer than the steps do, on short texts."""
    for phrase in cleaning.phrases:
        texts = [text.replace(phrase, " ") for text in texts]
    for name, step in STEPS.items():
        if not getattr(cleaning, name):
            continue
        if name in _SIGNS:
            one, other = _SIGNS[name]
            texts = [step(text) if one in text or other in text else text for text in texts]
        elif name == "fold" and len(parts := step(_END.join(texts)).split(_END)) == len(texts):
            texts = parts
        else:
            texts = list(map(step, texts))
    return texts


def clean_word(word: str, cleaning: Cleaning) -> str:
    """A dictionary entry or stop word, spelled as it is in cleaned texts."""
    return clean(word, replace(NO_CLEANING, fold=cleaning.fold, simplify=cleaning.simplify))


def changes(text: str, cleaning: Cleaning) -> Iterator[tuple[str, str, str]]:
    """(step, before, after) for each step that changes this text, or would if it were switched on."""
    text = clean(text, replace(NO_CLEANING, phrases=cleaning.phrases))
    for name, step in STEPS.items():
        after = step(text)
        if after != text:
            yield name, text, after
        if getattr(cleaning, name):
            text = after


_BLOCKS = "p|div|br|hr|li|ul|ol|dl|dd|dt|tr|td|th|table|h[1-6]|title|section|article|blockquote|pre"
_INLINE = "html|head|body|meta|link|script|style|a|b|i|u|em|strong|span|font|img|center|sub|sup|code|small"
# Attributes need an `=`, so that `a<b and c>d` stays arithmetic.
_TAG_END = r"(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>"
_KNOWN_TAG = re.compile(rf"<(?:!--|!doctype|/[a-z][\w:-]*+>|(?:{_BLOCKS}|{_INLINE}){_TAG_END})", re.I)
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS}){_TAG_END}", re.I)
_NOT_A_TAG = re.compile(rf"<(?![!?]|(?:script|style)\b|/?[a-z][a-z0-9:-]*+{_TAG_END})", re.I)


# As in HTML's attributes, `&region=1` holds no `&reg`. But crawled pages are full of `&nbsp` without its `;`.
NO_ENTITY = re.compile(r"&(?!nbsp)(?=[a-zA-Z][a-zA-Z0-9]*+(?!;))(?!(?:amp|lt|gt|quot)(?![a-zA-Z0-9=]))")


def _html_to_text(text: str) -> str:
    text = NO_ENTITY.sub("&amp;", text) if "&" in text else text
    if not _KNOWN_TAG.search(text):
        return html.unescape(text)
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(_BLOCK_TAG.sub("\n\n", _NOT_A_TAG.sub("&lt;", text)))
    page.strip_tags(["script", "style", "noscript", "template"])
    return page.text().strip()


# A short line ends where its writer ended it; a long one that stops between two characters was wrapped.
_WRAP = re.compile(rf"\n(?<=[^\n]{{14}}[{HAN}]\n)(?=[{HAN}])")


def _unwrap(text: str) -> str:
    return _WRAP.sub("", text.replace("\r\n", "\n"))


_COMMON_WIDE = {wide: normalize("NFKC", wide) for wide in "，：；！？（）％…\u3000\xa0"}


def fold(text: str) -> str:
    # NFKC is many times quicker where it has nothing to change. So the commonest changes are made first,
    # and a rare one slows only its own sentence.
    for wide, narrow in _COMMON_WIDE.items():
        if wide in text:
            text = text.replace(wide, narrow)
    return "。".join([normalize("NFKC", sentence) for sentence in text.split("。")]).lower()


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


def _placeholder(name: str, pattern: str) -> Callable[[str], str]:
    compiled = re.compile(pattern)
    return lambda text: compiled.sub(f" {name} ", text)


PLACEHOLDERS = LINK, MENTION, NUMBER = "URL", "MENTION", "NUMBER"
STEPS: dict[str, Callable[[str], str]] = {
    "html": _html_to_text,
    "unwrap": _unwrap,
    "fold": fold,
    "simplify": lambda text: _simplifier()(text),
    "links": _placeholder(LINK, r"(?:https?://|www\.)[A-Za-z0-9_.~:/?#@&=+%-]+"),
    "mentions": _placeholder(MENTION, r"@(?<![A-Za-z0-9]@)[\w-]{1,30}"),
    "numbers": _placeholder(NUMBER, r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*"),
}
_SIGNS = {
    "html": ("<", "&"),
    "unwrap": ("\n", "\n"),
    "links": ("://", "www."),
}  # without which a step is idle
_END = "。\0"  # between texts that are folded together
NO_CLEANING = Cleaning(html=False, unwrap=False, fold=False, links=False)
