"""What the benchmarks share: the real corpora beside the checkout, and larger ones made of them."""

import csv
import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

import textcls

SHARED = Path(os.environ.get("TEXTCLS_SHARED", Path(__file__).parents[2] / "shared"))
SIX = "thucnews", "waimai", "fudan", "weibo", "tnews", "banking77"


def path(name, half):
    return next((SHARED / "corpora" / name).glob(f"{half}.*"))


@cache
def halves(name):
    """The training corpus and the test corpus."""
    columns = {"text": "sentence", "label": "label"} if name == "tnews" else {}
    return tuple(textcls.read_corpus(path(name, half), **columns) for half in ("train", "test"))


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def spliced(name, count):
    """(text, label) pairs for a larger corpus. Each text joins the halves of two texts of one class."""
    corpus, random, by_class = halves(name)[0], Random(0), defaultdict(list)
    for text, label in zip(corpus.texts, corpus.labels, strict=True):
        by_class[label].append(text)
    for label in random.choices(corpus.labels, k=count):
        first, second = random.choices(by_class[label], k=2)
        yield first[: len(first) // 2] + second[len(second) // 2 :], label


def write_headlines(target, count):
    with target.open("w", encoding="utf-8") as file:
        file.writelines(f"{text}\t{label}\n" for text, label in spliced("thucnews", count))
    return target


def write_articles(target, count):
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number, (text, label) in enumerate(spliced("sogou", count)):
            archive.writestr(f"{label}/{number}.txt", text.encode("gb18030"))
    return target


def memory_of(process):
    """Resident megabytes of a process and its workers."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (parent := psutil.Process(process.pid), *parent.children(recursive=True)):
            total += member.memory_info().rss
    return total / 1e6


def rows_of_corpus(corpus, rows):
    parts = {
        name: tuple(getattr(corpus, name)[row] for row in rows) for name in ("texts", "labels", "sources")
    }
    return replace(corpus, **parts, columns={})


def write_csv(target, header, rows):
    with target.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return target


def write_reviews(target, count, labelled=None):
    """Shop reviews, on which nothing was tuned, with a made-up date and shop."""
    corpus = textcls.read_corpus(*sorted((SHARED / "corpora/reviews").iterdir()))
    rows = Random(0).sample(list(zip(corpus.texts, corpus.labels, strict=True)), count)
    lines = (
        (
            text,
            label if row < (labelled or count) else "",
            date(2026, 1, 1) + timedelta(row % 365),
            f"shop {row % 9}",
        )
        for row, (text, label) in enumerate(rows)
    )
    return write_csv(target, ("text", "label", "date", "shop"), lines)
