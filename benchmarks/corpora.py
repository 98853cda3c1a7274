"""The real corpora, which lie beside the checkout."""

import os
from functools import cache
from pathlib import Path

import textcls

SHARED = Path(os.environ.get("TEXTCLS_SHARED", Path(__file__).parents[2] / "shared"))
SUFFIXES = {
    "thucnews": "txt",
    "waimai": "csv",
    "fudan": "zip",
    "weibo": "zip",
    "tnews": "json",
    "banking77": "csv",
}
SIX = tuple(SUFFIXES)


def path(name, half):
    return SHARED / "corpora" / name / f"{half}.{SUFFIXES.get(name, 'zip')}"


@cache
def halves(name):
    """The training corpus and the test corpus."""
    columns = {"text": "sentence", "label": "label"} if name == "tnews" else {}
    return tuple(textcls.read_corpus(path(name, half), **columns) for half in ("train", "test"))


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
