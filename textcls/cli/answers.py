"""The commands that answer a question about a corpus: topics, results, experiments and agreement."""

import sys
from dataclasses import replace
from typing import Annotated, Literal

from typer import Argument, Option

from textcls.cli.options import (
    EncoderOption,
    Json,
    Modelling,
    Models,
    OptionalOutput,
    Paths,
    Preparing,
    Reading,
    Report,
    Test,
    model_names,
    request,
)
from textcls.cli.terminal import print_json, print_table, say
from textcls.shells import command_line


def topics(
    paths: Paths,
    reading: Reading,
    preparing: Preparing,
    count: Annotated[int | None, Option("--topics", help="How many; chosen if not given.")] = None,
    within: Annotated[str | None, Option(metavar="CLASS", help="Only the texts of this class.")] = None,
    output: OptionalOutput = None,
    encoder: EncoderOption = None,
    json: Json = False,
) -> None:
    """Find the themes of a corpus. The output, .xlsx or .csv, has each row with its topic."""
    from textcls.export.corpus import with_topics
    from textcls.export.saving import saving_table
    from textcls.topics.topics import topics_of
    from textcls.views.tables import topics_table

    asked = request(paths, None, reading, preparing, encoder=encoder)
    with saving_table(output, asked.inputs) as save:
        found = topics_of(experiment := asked.experiment(), count, within)
        save(lambda: with_topics(experiment, found))
    print_json(found.to_dict()) if json else print_table(topics_table(found))


def results(
    paths: Paths,
    reading: Reading,
    preparing: Preparing,
    modelling: Modelling,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="A date, a category or a number to break down by.")
    ] = None,
    period: Annotated[
        Literal["day", "week", "month"] | None, Option(help="For dates; chosen if not given.")
    ] = None,
    output: OptionalOutput = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Estimate how common each class is. An .xlsx output is a whole workbook, and a .csv the shares."""
    from textcls.atomic import written_whole
    from textcls.export.report import results_report
    from textcls.export.results_book import write_results
    from textcls.export.saving import saving_report, saving_table, table_export
    from textcls.results.results import results_for
    from textcls.views import shares

    asked = request(paths, None, reading, preparing, **vars(modelling))
    book = output if output and output.suffix.lower() == ".xlsx" else None
    with (
        saving_table(None if book else output, asked.inputs) as save,
        saving_report(report, asked.inputs) as write,
    ):
        found = results_for(asked.experiment(), by, period)
        part = found.breakdown
        save(lambda: table_export(shares.long_table(found, part) if part else shares.shares_table(found)))
        write(lambda: results_report(found))
        if book:
            with written_whole(book, asked.inputs) as file:
                write_results(file, found, [part] if part else [])
    if json:
        print_json(found.to_dict())
        return
    say(found.headline, found.explanation, *found.warnings)
    print_table(shares.shares_table(found))
    if part:
        print_table(shares.wide_table(found, part, shares.featured(found, part, shares.MOST_COLUMNS)))
        if means := shares.means_table(found, part):
            print_table(means)
        say(*(one.message for one in part.highlights), *shares.breakdown_notes(part))


def experiment(
    paths: Paths,
    reading: Reading,
    preparing: Preparing,
    modelling: Modelling,
    vary: Annotated[
        list[str] | None, Option(metavar="NAME=V1,V2", help="A setting and its values, or train_size.")
    ] = None,
    seeds: Annotated[int, Option(help="How often the folds are dealt.")] = 3,
    folds: int = 5,
    models: Models = None,
    test: Test = None,
    output: OptionalOutput = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """Cross-validate every combination of some settings, and say which differences are more than chance."""
    from textcls.export.report import study_report
    from textcls.export.saving import saving_report, saving_table, table_export
    from textcls.study.design import parse_values
    from textcls.study.study import asked_design, run_study
    from textcls.views import studies

    varied: dict[str, list[object]] = {}
    for name, _, values in (one.partition("=") for one in vary or ()):
        varied.setdefault(name.strip(), []).extend(parse_values(values))
    design = asked_design(varied, seeds, folds, model_names(models))
    asked = request(paths, test, reading, preparing, **vars(modelling))
    with saving_table(output, asked.inputs) as save, saving_report(report, asked.inputs) as write:
        study = run_study(base := asked.experiment(), design)
        save(lambda: table_export(studies.study_table(study)))
        write(lambda: study_report(base, study, command_line(["textcls", *sys.argv[1:]])))
    if json:
        print_json(study.to_dict())
    else:
        print_table(studies.study_table(study))
        say(*studies.conclusion(study), *studies.study_method(study))


def agreement(
    path: Annotated[str, Argument(metavar="CORPUS", help="A table, or an exported project.")],
    coders: Annotated[str, Option(metavar="COLUMN,COLUMN", help="The coders' columns.")],
    reading: Reading,
    json: Json = False,
) -> None:
    """Measure how far coders agree, in a table with a column for each."""
    from textcls.project.launch import Request
    from textcls.reading.read import read_table
    from textcls.reading.sources.files import files_at
    from textcls.study.agreement import agreement as measure
    from textcls.views.studies import agreement_headline, agreement_table

    asked, files = Request((path,), options=reading.options()), files_at([path])
    is_table = len(files) == 1 and not asked.project_file
    options = replace(asked.options, header=asked.options.header is not False)
    columns = read_table(files[0], options) if is_table else asked.experiment().own.columns
    found = measure(columns, [name.strip() for name in coders.replace("，", ",").split(",")])
    if json:
        print_json(found.to_dict())
    else:
        say(agreement_headline(found))
        print_table(agreement_table(found))
