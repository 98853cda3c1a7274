"""What text looks like when it was read in the wrong encoding."""

from functools import cache

import numpy as np

from textcls.arrays import Floats

ODD_SHARE = 0.3
ODD_AT_LEAST = 5  # a rare name or an emoticon is no damage


def looks_garbled(text: str, share: float = ODD_SHARE, at_least: float = ODD_AT_LEAST) -> bool:
    oddness = oddness_table()[[min(ord(character), 0xFFFF) for character in text]].sum()
    return bool(oddness >= max(share * len(text), at_least))


@cache
def oddness_table() -> Floats:
    """How strongly each code point suggests a wrong encoding."""
    table = np.zeros(0x10000, np.float32)
    table[0x01:0x09] = table[0x0E:0x20] = table[0x7F:0xA0] = 1  # control characters
    table[0xA1:0x100] = 1  # Chinese read as Western: `ä¸­æ–‡`, `ÖÐÎÄ`
    table[[ord(mark) for mark in "·°×"]] = 0
    table[0x3400:0xA000] = 1  # one Chinese encoding read as another gives rare characters: `涓枃鍒嗙被`
    table[_characters("gb2312", range(0xB0, 0xD8), range(0xA1, 0xFF))] = 0
    table[_characters("big5", range(0xA4, 0xC6), range(0x40, 0x7F), range(0xA1, 0xFF))] = 0
    table[[ord(character) for character in "佢哋喺嘢唔啲咁嘅咗冇嚟睇嗰啱喎啩乜咩攞搵諗嘥"]] = (
        0  # everyday Cantonese
    )
    table[0xE600:0xE900] = 1  # private use, where GB18030 puts what it does not know; emoji lie below
    table[ord("?")] = 0.35  # what is left of Chinese saved as ASCII; it counts where there is little else
    table[ord("\ufffd")] = table[ord("锟")] = 2.5  # `锟斤拷` is U+FFFD read as GBK
    return table


def _characters(encoding: str, leads: range, *trails: range) -> list[int]:
    """The code points in a block of a two-byte encoding. Both standards list everyday characters first."""
    pairs = b" ".join(bytes((lead, trail)) for lead in leads for part in trails for trail in part)
    return list(map(ord, pairs.decode(encoding, "ignore").replace(" ", "")))
