"""Macro-F1 on each corpus's test file, with default settings and with the classic recipe."""

from statistics import mean

import textcls
from benchmarks.shared import SIX, halves, print_table

ROWS = (
    "Classic recipe, naive Bayes",
    "Classic recipe, kNN",
    "Naive Bayes",
    "kNN",
    "Linear SVM",
    "Chosen on validation",
)


def measure(name):
    classic, tuned = textcls.evaluate(*halves(name), preset="classic"), textcls.evaluate(*halves(name))
    results = [*classic.models.values(), *tuned.models.values(), tuned.models[tuned.best]]
    return [100 * result.macro_f1 for result in results]


if __name__ == "__main__":
    by_row = zip(*map(measure, SIX), strict=True)
    rows = [
        [title, *(f"{s:.1f}" for s in (*scores, mean(scores)))]
        for title, scores in zip(ROWS, by_row, strict=True)
    ]
    print_table(["Macro-F1, %", *SIX, "mean"], rows)
