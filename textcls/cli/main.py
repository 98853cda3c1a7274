"""The commands. Each imports its work when it runs, so that `--help` answers at once."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from textcls.cli import answers
from textcls.cli.options import (
    Json,
    Modelling,
    Models,
    Output,
    Paths,
    Preparing,
    Reading,
    Report,
    Test,
    Top,
    grouped,
    model_names,
    request,
)
from textcls.cli.terminal import notice, print_json, say, working
from textcls.shells import command_line
from textcls.workers import stop_workers

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def run() -> None:
    # Expanding patterns, as Click does on Windows, would turn `-o out[1].csv` into an existing `out1.csv`.
    try:
        app(prog_name="textcls", windows_expand_args=False)
    finally:
        stop_workers()  # their own way out takes a third of a second


def command(name: str) -> Callable[[Callable[..., None]], object]:
    return lambda function: app.command(name)(working()(grouped(function)))


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """A workbench for classifying text, Chinese first. Without a command, it opens the app."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")  # its idle threads would spin for 0.1 s at a time
    gc.set_threshold(200_000)  # a corpus is millions of objects without cycles, which need no scanning
    atexit.register(gc.freeze)  # nor a last scan on the way out
    if context.invoked_subcommand is None:
        from textcls.cli.serving import serve

        with working():
            serve()


@command("app")
def open_app(
    reading: Reading,
    preparing: Preparing,
    modelling: Modelling,
    paths: Annotated[
        list[str] | None, Argument(metavar="[CORPUS...]", help="A corpus or project to open.")
    ] = None,
    test: Test = None,
    port: Annotated[
        int | None, Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    host: Annotated[
        str | None, Option(help="An address to listen on for other computers, such as 0.0.0.0.")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address at which a proxy in front offers the app.")
    ] = None,
    browser: Annotated[bool, Option(help="Open a browser.")] = True,
) -> None:
    """Open the app, with a corpus or project loaded if you name one."""
    from textcls.cli.serving import serve

    serve(
        request(paths, test, reading, preparing, **vars(modelling)) if paths else None,
        port,
        host,
        public_url,
        browser,
    )


@command("inspect")
def inspect(
    paths: Paths, reading: Reading, preparing: Preparing, test: Test = None, json: Json = False
) -> None:
    """Say what was read, and what is wrong with it."""
    from textcls.analysis.overview import inspection
    from textcls.cli.summaries import print_inspection

    experiment = request(paths, test, reading, preparing).experiment()
    print_json(inspection(experiment)) if json else print_inspection(experiment)


@command("segment")
def segment(paths: Paths, output: Output, reading: Reading, preparing: Preparing, json: Json = False) -> None:
    """Write the segmented corpus as .csv, .xlsx, or text<TAB>label lines (.txt, .tsv)."""
    from textcls.export.corpus import save_segmented

    asked = request(paths, None, reading, preparing)
    experiment = asked.experiment()
    save_segmented(experiment, output, asked.inputs)
    documents = len(experiment.rows)
    print_json({"documents": documents}) if json else say(f"Wrote {output}. Texts: {documents:,}.")


@command("terms")
def terms(paths: Paths, reading: Reading, preparing: Preparing, top: Top = 20, json: Json = False) -> None:
    """List the top TF-IDF terms of each class."""
    from textcls.cli.summaries import print_terms

    print_terms(request(paths, None, reading, preparing).experiment(), top, json)


@command("evaluate")
def evaluate(
    paths: Paths,
    reading: Reading,
    preparing: Preparing,
    modelling: Modelling,
    test: Test = None,
    models: Models = None,
    validation: Annotated[
        bool, Option("--validation", help="Score on validation, and leave the test set unseen.")
    ] = False,
    report: Report = None,
    json: Json = False,
) -> None:
    """Train naive Bayes, kNN, a linear SVM and, where it can pay, a blend, and compare their scores."""
    asked = request(paths, test, reading, preparing, models=model_names(models), **vars(modelling))
    from textcls.experiment.results import run_evaluation

    experiment = replace(asked.experiment(), for_scores=not report)
    on: Literal["validation"] | None = "validation" if validation else None
    if report:
        from textcls.export.report import comparison_report
        from textcls.export.saving import saving_report

        with saving_report(report, asked.inputs) as save:
            save(lambda: comparison_report(experiment, command_line(["textcls", *sys.argv[1:]]), on=on))
    evaluation = run_evaluation(experiment, on)
    if json:
        return print_json(evaluation.to_dict())
    from textcls.cli.summaries import print_evaluation

    return print_evaluation(evaluation)


@command("train")
def train(
    paths: Paths,
    output: Output,
    reading: Reading,
    preparing: Preparing,
    modelling: Modelling,
    test: Test = None,
    model: Annotated[
        str, Option(help="nb, knn, svm or blend; best is the best of those that keep no text.")
    ] = "best",
    keep_rare_terms: Annotated[
        bool,
        Option(
            "--keep-rare-terms", help="Keep terms of one text alone. The file can then confirm a name in it."
        ),
    ] = False,
    json: Json = False,
) -> None:
    """Train a model on every labelled row, and save it."""
    from textcls.atomic import written_whole
    from textcls.cli.summaries import print_model
    from textcls.prediction.training import fit_classifier
    from textcls.views.precision_promise import disclosure

    asked = request(
        paths, test, reading, preparing, keep_rare_terms=keep_rare_terms or None, **vars(modelling)
    )
    with written_whole(output, asked.inputs) as file:
        classifier = fit_classifier(asked.experiment(), model)
        file.write(classifier.to_bytes())
    if revealed := disclosure(classifier):
        notice(revealed)
    print_model(classifier, output, json)


@command("predict")
def predict(
    model: Annotated[Path, Argument(metavar="MODEL", help="A file that `train` wrote.")],
    source: Annotated[Path, Argument(metavar="INPUT", help="The texts: a file, ZIP or folder.")],
    output: Output,
    reading: Reading,
    precision: Annotated[float, Option(help="How often rows that need no review must be right.")] = 0.95,
    json: Json = False,
) -> None:
    """Label new texts, as .xlsx or .csv, and mark those that need review."""
    from textcls.atomic import written_whole
    from textcls.cli.summaries import print_labelled
    from textcls.export.predictions import label_table, texts_to_label
    from textcls.export.tables import table_format
    from textcls.prediction.loading import load_model
    from textcls.reading.sources.files import files_at

    kind, classifier = table_format(output), load_model(model)
    with written_whole(output, [model, source]) as file:
        files = files_at([source])
        batches = texts_to_label(classifier, files, reading.options(), kind)
        labelled = label_table(classifier, batches, file, kind, precision, files)
    print_json(labelled.to_dict()) if json else print_labelled(classifier, labelled, output)


@command("audit")
def audit(
    paths: Paths,
    reading: Reading,
    preparing: Preparing,
    modelling: Modelling,
    test: Test = None,
    top: Annotated[
        int | None, Option(min=1, help="List exactly this many; by default, all that the models doubt.")
    ] = None,
    json: Json = False,
) -> None:
    """List the labels that are probably wrong, the most suspect first."""
    from textcls.cli.summaries import print_suspects

    experiment = request(paths, test, reading, preparing, **vars(modelling)).experiment()
    print_suspects(replace(experiment, for_scores=True), top, json)


@command("encoder")
def encoder(
    source: Annotated[str, Argument(metavar="[default|NAME|FOLDER]")] = "default", json: Json = False
) -> None:
    """Get a pretrained encoder ready, as a saved model or a shared server may need."""
    from textcls.encoder.installing import install_encoder

    setting = install_encoder(source)
    print_json({"encoder": setting}) if json else say(f"The encoder is ready, as --encoder {setting}.")


for answer in answers.topics, answers.results, answers.experiment, answers.agreement:
    command(answer.__name__)(answer)
