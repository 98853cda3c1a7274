"""A study of 18 settings, against 18 commands and against scikit-learn's grid search, as whole processes."""

import csv
import sys
from itertools import product
from pathlib import Path

from benchmarks.shared import path, print_table
from benchmarks.speed import TEXTCLS, run

FEATURES, SELECTIONS, ALPHAS = (500, 2_000, 8_000), ("frequency", "chi2"), (0.01, 0.1, 1.0)
SHARED_OPTIONS = ["--features", "words", "--models", "nb", "--json"]


def grid_search(file):
    """As it is usually written: jieba is the vectorizer's tokenizer. It has every core."""
    import jieba
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.feature_selection import SelectKBest, chi2
    from sklearn.model_selection import GridSearchCV
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import Pipeline

    with Path(file).open(encoding="utf-8") as lines:
        labels, texts = zip(*list(csv.reader(lines))[1:], strict=True)
    words = TfidfVectorizer(tokenizer=lambda text: jieba.lcut(text), token_pattern=None, sublinear_tf=True)
    pipeline = Pipeline([("words", words), ("select", "passthrough"), ("nb", MultinomialNB())])
    grid = [
        {"words__max_features": FEATURES, "nb__alpha": ALPHAS},
        {"select": [SelectKBest(chi2, k=count) for count in FEATURES], "nb__alpha": ALPHAS},
    ]
    GridSearchCV(pipeline, grid, scoring="f1_macro", cv=5, n_jobs=-1, refit=False).fit(texts, labels)


def seconds(file):
    lists = {"max_features": FEATURES, "select": SELECTIONS, "alpha": ALPHAS}
    vary = [f"--vary={name}={','.join(map(str, values))}" for name, values in lists.items()]
    yield (
        "textcls experiment",
        run([TEXTCLS, "experiment", file, *vary, "--seeds", "1", *SHARED_OPTIONS]).seconds,
    )
    each = (
        [f"--set={name}={v}" for name, v in zip(lists, one, strict=True)] for one in product(*lists.values())
    )
    yield (
        "18 × textcls evaluate",
        sum(run([TEXTCLS, "evaluate", file, *one, *SHARED_OPTIONS]).seconds for one in each),
    )
    yield "GridSearchCV", run([sys.executable, "-m", "benchmarks.studies", file]).seconds


if __name__ == "__main__" and sys.argv[1:]:
    grid_search(sys.argv[1])
elif __name__ == "__main__":
    times = dict(seconds(path("waimai", "train")))
    rows = [
        (title, f"{taken:.1f}", f"{taken / times['textcls experiment']:.1f}")
        for title, taken in times.items()
    ]
    print_table(["waimai, 18 settings", "Seconds", "Times as long"], rows)
