"""Label Studio's full JSON export: tasks with their data, and annotations that hold the choices."""

import json
import re
from collections.abc import Iterator
from typing import Any

from textcls.reading.formats.json import WHOLE, item_tables, items_in
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.refusals import refusing_damage
from textcls.reading.table import SourceTable

_ANNOTATIONS = re.compile(r'"(annotations|completions)"\s*:\s*\[\s*(\]|\{[^\[]*"result"\s*:)')


def _recognises(given: Input) -> bool:
    return WHOLE.recognises(given) and bool(_ANNOTATIONS.search("".join(given.head)))


def _tables(given: Input) -> Iterator[SourceTable]:
    tasks = items_in(given)
    if not all(isinstance(task, dict) and isinstance(task.get("data"), dict) for task in tasks):
        return item_tables(given, tasks, "json")
    with refusing_damage(given.name):
        choices = list(map(_choices, tasks))
    if len({question for answers in choices for question in answers}) == 1:
        choices = [{"label": "".join(answers.values())} for answers in choices]
    records = [
        {"id": task.get("id"), **task["data"], **answers}
        for task, answers in zip(tasks, choices, strict=True)
    ]
    return item_tables(given, records, "label-studio")


def _choices(task: dict[str, Any]) -> dict[str, str]:
    """Per question, of the latest annotation that was not skipped. A model's `predictions` are no labels."""
    done = [
        one
        for one in task.get("annotations") or task.get("completions") or ()
        if not one.get("was_cancelled")
    ]
    results = done[-1]["result"] if done else ()
    return {
        result["from_name"]: json.dumps(result["value"]["choices"], ensure_ascii=False)
        for result in results
        if "choices" in result.get("value", ())
    }


FORMAT = Format(_recognises, _tables)
