"""Micro and macro F1 with several labels per text, and the time beside the usual script's."""

import json
import subprocess
import sys
from time import perf_counter

from benchmarks.shared import SHARED, print_table

FILES = {"duee": "csv", "goemotions": "tsv"}
USUAL = """
import json, sys
import jieba, pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

def read(path):
    if path.endswith("csv"):
        table = pd.read_csv(path)
        return [" ".join(jieba.cut(text)) for text in table.content], table.label.str.split("|")
    table = pd.read_csv(path, sep="\\t", header=None, dtype=str)
    return table[0], table[1].str.split(",")

(texts, labels), (new, truth) = map(read, sys.argv[1:])
words, columns = TfidfVectorizer(sublinear_tf=True), MultiLabelBinarizer()
model = OneVsRestClassifier(LinearSVC()).fit(words.fit_transform(texts), columns.fit_transform(labels))
said = model.predict(words.transform(new))
truth = columns.transform(truth)
print(json.dumps({f"{mean}_f1": f1_score(truth, said, average=mean) for mean in ("micro", "macro")}))
"""


def timed(*words):
    start = perf_counter()
    done = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True, check=True)
    return json.loads(done.stdout), perf_counter() - start


def shown(scores):
    return f"{100 * scores['micro_f1']:.1f} / {100 * scores['macro_f1']:.1f}"


def measure(name, *options):
    train, test = (SHARED / "corpora" / name / f"{half}.{FILES[name]}" for half in ("train", "test"))
    usual, theirs = timed("-c", USUAL, train, test)
    found, ours = timed("-m", "textcls", "evaluate", train, "--test", test, "--json", *options)
    models = [shown(found["models"][model]) for model in ("nb", "knn", found["best"])]
    return [name, shown(usual), *models, found["best"], f"{ours:.1f} s, {ours / theirs:.1f}×"]


if __name__ == "__main__":
    header = ["Micro / macro F1", "The usual script", "Naive Bayes", "kNN", "Chosen", "which is", "Time"]
    print_table(header, [measure(name, *sys.argv[1:]) for name in FILES])
