"""Normalised mutual information of topics with the true classes, with as many topics as classes."""

from dataclasses import replace
from statistics import mean
from time import perf_counter

from sklearn.metrics import normalized_mutual_info_score

import textcls
from benchmarks.shared import halves, print_table, rows_of_corpus, spliced
from textcls.corpus.corpus import Corpus

HALVES = {"thucnews": 1, "fudan": 0, "weibo": 0, "banking77": 1}


def information(name, encoder):
    corpus = halves(name)[HALVES[name]]
    corpus = rows_of_corpus(corpus, range(0, len(corpus), max(len(corpus) // 3000, 1)))
    found = textcls.find_topics(
        replace(corpus, labels=(None,) * len(corpus)), len(set(corpus.labels)), encoder=encoder
    )
    return 100 * normalized_mutual_info_score(corpus.labels, found.assignments)


def seconds(count):
    texts = tuple(text for text, _ in spliced("thucnews", count))
    start = perf_counter()
    textcls.find_topics(Corpus("", texts, (None,) * count, ("",) * count))
    return perf_counter() - start


if __name__ == "__main__":
    rows = []
    for title, encoder in ("No encoder", None), ("With the encoder", "default"):
        scores = [information(name, encoder) for name in HALVES]
        rows.append([title, *(f"{score:.1f}" for score in (*scores, mean(scores)))])
    print_table(["NMI, %", *HALVES, "mean"], rows)
    print_table(
        ["Headlines", "Seconds, with no setting"], [[f"{n:,}", f"{seconds(n):.1f}"] for n in (5_000, 100_000)]
    )
