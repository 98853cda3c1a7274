import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from textcls.i18n import LOCALES, Message, _, language

ROOT = Path(__file__).parents[1]
SOURCES = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("textcls/**/*.py")]


def catalogue():
    with (LOCALES / "zh.po").open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id}


def fields(template):
    return {(name, style) for _, name, style, _ in Formatter().parse(template) if name}


def test_the_catalogue_has_exactly_the_sources_sentences():
    nodes = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    calls = [
        n
        for n in nodes
        if isinstance(n, ast.Call)
        and getattr(n.func, "id", "") in ("_", "Message", "InputError", "TooFewLabels")
    ]
    used = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert used == set(catalogue())


def test_every_translation_is_chinese_and_has_the_same_fields():
    for english, chinese in catalogue().items():
        assert fields(chinese) == fields(english)
        assert re.search("[\u4e00-\u9fff，；：（]", chinese) or english == "kNN"


def test_a_latin_value_stands_apart_from_the_chinese_around_it():
    spoken = language.set("zh")
    said = [str(Message("{model} says", model=name)) for name in ("kNN", "融合模型")]
    language.reset(spoken)
    assert said == ["kNN 判为", "融合模型判为"]


@pytest.mark.parametrize(
    ("template", "count", "expected"),
    [
        ("{n:,} texts in {n:,} classes", 1, "1 text in 1 class"),
        ("{n:,} texts in {n:,} classes", 2, "2 texts in 2 classes"),
        ("{n:,} test texts are kept, and {n} need review", 1, "1 test text is kept, and 1 needs review"),
        ("Rows ({n}) count as wrong; {n:.0%} are right", 1, "Rows (1) count as wrong; 100% are right"),
    ],
)
def test_english_agrees_with_its_numbers(template, count, expected):
    assert _(template, n=count) == expected
