"""Cases in which people have had to wait, each beside an easy one of its kind."""

import os
from dataclasses import replace
from datetime import datetime, timedelta
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import xlsxwriter
from python_calamine import CalamineWorkbook

import textcls
from benchmarks.shared import halves, print_table, spliced, write_csv
from benchmarks.speed import TEXTCLS, run
from textcls.analysis.overview import corpus_counts
from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.experiment.experiment import Experiment
from textcls.project.experiments import record_as_seen, resumable_experiment, resume
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus
from textcls.results.census import census_of
from textcls.results.results import results_of

HEADER = "text", "label"


def seconds(work, *inputs):
    start = perf_counter()
    work(*inputs)
    return perf_counter() - start


def evaluated(file, rows):
    cost = run([TEXTCLS, "evaluate", write_csv(file, HEADER, rows), "--json"])
    return f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"


def write_sheet(target, rows):
    with xlsxwriter.Workbook(target) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def wide_sheet(folder, rows, model):
    random, file = Random(0), folder / "wide.xlsx"
    answers = ([*row, *random.choices([1, 2, 3, 4, 5, "是", "否"], k=298)] for row in rows)
    write_sheet(file, [[*HEADER, *(f"q{number}" for number in range(298))], *answers])
    model.save(folder / "model")
    ours = run([TEXTCLS, "predict", folder / "model", file, "-o", folder / "out.xlsx"]).seconds
    floor = seconds(
        lambda: write_sheet(
            BytesIO(),
            CalamineWorkbook.from_path(file).get_sheet_by_index(0, load_merged_cells=False).to_python(),
        )
    )
    return f"{ours:.1f} s", f"calamine and XlsxWriter alone: {floor:.1f} s"


def clicks(file):
    """What a page does for a new label, before it draws."""
    project = store_corpus(ProjectStore("benchmark"), Upload((File(file.name, file),)))
    seen = [resumable_experiment(project)]

    def click(row):
        record_as_seen(project, seen[0], [Edit("label", row, "0")])
        seen[0] = resume(seen[0], project.state())
        return corpus_counts(seen[0]), seen[0].plan

    first = median(seconds(click, row) for row in range(20))
    for row in range(20, 5_000):
        project.record([Edit("label", row, "1")])
    seen[0] = resume(seen[0], project.state())
    return (
        f"{1e3 * median(seconds(click, row) for row in range(5_000, 5_020)):.0f} ms",
        f"at first: {1e3 * first:.0f} ms",
    )


def breakdown(corpus):
    """The estimates for 4,000 rows, repeated to a million, by a column of times of day."""
    census = census_of(
        Experiment(replace(corpus, labels=(*corpus.labels[:400], *[None] * (len(corpus) - 400))))
    )
    again, start = np.arange(1_000_000) % len(corpus), datetime(2026, 1, 1)
    columns = {"time": tuple(str(start + timedelta(seconds=31 * row)) for row in range(len(again)))}
    columns["shop"] = tuple(f"shop {row % 50}" for row in range(len(again)))
    names = "given", "said", "probabilities", "population", "sample", "families"
    parts = {name: getattr(census, name)[again] for name in names}
    large = replace(census, corpus=replace(corpus, columns=columns), rows=np.arange(len(again)), **parts)
    return (
        f"{seconds(results_of, large, 'time'):.1f} s",
        f"by shop: {seconds(results_of, large, 'shop'):.1f} s",
    )


def cases(folder):
    corpus, random, file = halves("thucnews")[0], Random(0), folder / "corpus.csv"
    rows = random.sample(list(zip(corpus.texts, corpus.labels, strict=True)), 20_000)
    many = [(text, f"{label}-{random.randrange(100)}") for text, label in rows]
    yield (
        "`evaluate`, 20,000 headlines in 1,000 classes",
        evaluated(file, many),
        f"10 classes: {evaluated(file, rows)}",
    )
    yield "A label saved and replayed, after 5,000 edits", *clicks(file)
    unlabelled = [(text, "") for text, _ in spliced("thucnews", 200_000)]
    among, alone = evaluated(file, rows[:4_000] + unlabelled), evaluated(file, rows[:4_000])
    yield "`evaluate`, 4,000 labelled among 200,000 unlabelled", among, f"alone: {alone}"
    model = textcls.train(few := textcls.read_corpus(file))
    yield "`predict`, an xlsx of 5,000 rows and 300 columns", *wide_sheet(folder, rows[:5_000], model)
    one = median(seconds(model.predict, [text]) for text, _ in rows[-1_000:])
    each = seconds(model.predict, [text for text, _ in rows]) / len(rows)
    yield "`model.predict` on one text", f"{1e3 * one:.2f} ms", f"among 20,000: {1e3 * each:.2f} ms"
    yield "Results by date, a million rows", *breakdown(few)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        os.environ["TEXTCLS_HOME"] = name
        print_table(["Case", "Cost", "Beside"], cases(Path(name)))
