import re
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from textcls.i18n import LOCALES

ROOT = Path(__file__).parents[1]
SOURCES = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("textcls/**/*.py")]


def catalogue():
    with (LOCALES / "zh.po").open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id}


def fields(template):
    return {(name, style) for _, name, style, _ in Formatter().parse(template) if name}


def test_the_catalogue_has_exactly_the_sources_sentences():
    keywords = {"_": None, "Message": None}
    used = {found[1] for path in SOURCES for found in extract_from_file("python", path, keywords)}
    assert used == set(catalogue())


def test_every_translation_is_chinese_and_has_the_same_fields():
    for english, chinese in catalogue().items():
        assert fields(chinese) == fields(english)
        assert re.search("[\u4e00-\u9fff]", chinese) or english == "kNN"
