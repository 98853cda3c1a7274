"""The options that several commands share."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from textcls.shells import inputs_named
from textcls.workers import warm_up

if TYPE_CHECKING:
    from textcls.corpus.corpus import ReadOptions
    from textcls.project.launch import Request

Paths = Annotated[
    list[str], Argument(metavar="CORPUS...", help="Files, ZIPs or folders, or one project file.")
]
Test = Annotated[list[str] | None, Option(metavar="CORPUS", help="A separate test corpus.")]
EncoderOption = Annotated[
    str | None,
    Option(
        "--encoder",
        metavar="default|NAME|FOLDER",
        help="A pretrained encoder, downloaded if need be (default: 480 MB).",
    ),
]
Output = Annotated[Path, Option("--output", "-o", help="The file to write.")]
OptionalOutput = Annotated[Path | None, Option("--output", "-o", help="A file to write.")]
Top = Annotated[int, Option(min=1, help="How many to list.")]
Report = Annotated[Path | None, Option(metavar="OUT.html|OUT.docx", help="Also write a report.")]
Models = Annotated[str | None, Option(help="Any of nb,knn,svm,blend.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]


@dataclass(frozen=True)
class Reading:
    text: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="The text column; repeat it to join several.")
    ] = None
    label: Annotated[str | None, Option(metavar="COLUMN", help="The label column, or '' for none.")] = None
    encoding: Annotated[str | None, Option(help="Such as utf-8, gbk or big5.")] = None
    layout: Annotated[
        Literal["table", "folders", "lines"] | None, Option(help="How the files hold documents.")
    ] = None
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None
    separator: Annotated[str | None, Option(help="The character between columns, or 'tab'.")] = None
    header: Annotated[bool | None, Option(help="Whether the first row names the columns.")] = None
    paragraphs: Annotated[bool, Option("--paragraphs", help="Make each paragraph a document.")] = False
    multilabel: Annotated[bool | None, Option(help="Whether a text may have several labels.")] = None

    def options(self) -> "ReadOptions":
        from textcls.corpus.corpus import ReadOptions

        separator = "\t" if self.separator in ("tab", "\\t") else self.separator
        return ReadOptions(**{**vars(self), "text": tuple(self.text or ()), "separator": separator})


@dataclass(frozen=True)
class Preparing:
    class_names: Annotated[
        str | None, Option(metavar="FILE", help="Names for numbered classes, one per line.")
    ] = None
    stopwords: Annotated[str | None, Option(metavar="FILE", help="A stop list, one word per line.")] = None
    dictionary: Annotated[str | None, Option(metavar="FILE", help="A user dictionary in jieba's format.")] = (
        None
    )
    preset: Annotated[
        Literal["default", "classic"] | None, Option(help="classic is the textbook recipe.")
    ] = None
    seed: Annotated[int | None, Option(help="Seeds the split.")] = None
    set: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="Any other setting, such as mode=search.")
    ] = None


@dataclass(frozen=True)
class Modelling:
    encoder: EncoderOption = None
    features: Annotated[
        Literal["auto", "words", "chars", "both"] | None, Option(help="What the models read.")
    ] = None
    k: Annotated[int | None, Option("--k", help="kNN's neighbours; tuned if not given.")] = None
    alpha: Annotated[float | None, Option(help="Naive Bayes's smoothing; tuned if not given.")] = None
    group: Annotated[str | None, Option(metavar="COLUMN", help="Keep rows with one value on one side.")] = (
        None
    )


_LARGE = 1_000_000  # bytes of input, for which the workers start while this process imports and reads


def _warm_up_for(values: dict[str, Any]) -> None:
    paths = map(Path, [*(values.get("paths") or ()), *(values.get("test") or ()), values.get("source", "")])
    if sum(path.stat().st_size for path in paths if path.is_file()) > _LARGE:
        warm_up("textcls.corpus.sketches", "textcls.text.segmenting", "rjieba")


def request(
    paths: list[str], test: list[str] | None, reading: Reading, preparing: Preparing, **settings: Any
) -> "Request":
    from textcls.experiment.settings import Settings, preset, with_encoder_installed
    from textcls.project.launch import Request

    changes = preset(preparing.preset).differences(Settings())
    changes |= {
        name: value for name, value in {**settings, "seed": preparing.seed}.items() if value is not None
    }
    for assignment in preparing.set or ():
        name, _, value = assignment.partition("=")
        changes[name] = value
        with suppress(ValueError):
            changes[name] = json.loads(value)
    changes = with_encoder_installed(changes)
    Settings().changed(changes)  # refuse a bad setting before reading anything
    lists = {
        name: path
        for name in ("class_names", "stopwords", "dictionary")
        if (path := getattr(preparing, name))
    }
    return Request(inputs_named(paths), inputs_named(test or ()), reading.options(), changes, lists)


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of options as one parameter, which Typer cannot do itself."""
    own = inspect.signature(command).parameters.values()
    groups = {
        p.name: p.annotation for p in own if isinstance(p.annotation, type) and is_dataclass(p.annotation)
    }
    flat = [p for p in own if p.name not in groups]
    flat += [p for group in groups.values() for p in inspect.signature(group).parameters.values()]

    @wraps(command)
    def run(**values: Any) -> None:
        _warm_up_for(values)
        made = {
            name: group(**{f: values.pop(f) for f in group.__dataclass_fields__})
            for name, group in groups.items()
        }
        command(**values, **made)

    vars(run)["__signature__"] = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])
    run.__annotations__ = {p.name: p.annotation for p in flat}
    return run


def model_names(written: str | None) -> tuple[str, ...] | None:
    return (
        None if written is None else tuple(dict.fromkeys(name.strip() for name in written.lower().split(",")))
    )
