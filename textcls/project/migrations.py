"""What a project of an earlier format lacks. It is read as it is, and upgraded with its first change."""

import html
import json
import re
from hashlib import blake2b
from sqlite3 import Connection
from typing import Any

import numpy as np

from textcls.corpus.sketches import essences
from textcls.corpus.targets import Targets
from textcls.corpus.train_test_split import Deal, group_rows, hold_out, ties_of
from textcls.project import stored_corpus
from textcls.project.database import upgrade_tables, version_of
from textcls.project.records import DealKey
from textcls.text.cleaning import NO_ENTITY

_LOOSE_ENTITY = re.compile(rf"{NO_ENTITY.pattern}\w+")  # format 1 read `&region` as `®ion`


def upgrade(database: Connection) -> None:
    """Within the transaction of a change, so that a project is upgraded whole or not at all."""
    if version_of(database) == 1:
        deals = format_1_deals(database)
        if "models" not in upgraded_settings(database):
            database.execute("DELETE FROM settings WHERE key = 'models'")
        upgrade_tables(database)
        for key, deal in deals.items():
            stored_corpus.save_deal(database, key, deal)


def upgraded_settings(database: Connection) -> dict[str, Any]:
    """Format 1's recommended recipe named all models, where today's leaves them open."""
    settings = {
        str(key): json.loads(value) for key, value in database.execute("SELECT key, value FROM settings")
    }
    if version_of(database) == 1 and settings.get("models") == ["nb", "knn", "svm"]:
        del settings["models"]
    return settings


def format_1_deals(database: Connection) -> dict[DealKey, Deal]:
    """Format 1 stored no sides. It grouped exact copies only, and counted every row."""
    settings = upgraded_settings(database)
    corpus, seed, column = (
        stored_corpus.load_corpus(database, "corpus"),
        settings.get("seed", 0),
        settings.get("group"),
    )
    if column is not None and column not in corpus.columns:
        return {}
    texts = [_LOOSE_ENTITY.sub(lambda found: html.unescape(found[0]), text) for text in corpus.texts]
    digests = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in essences(texts))
    groups = group_rows(np.frombuffer(b"".join(digests), "<u8"), seed, ties_of(corpus, column))
    return {
        (seed, column): hold_out(Targets.of(corpus.labels).strata(groups), np.bincount(groups))[
            groups
        ].tobytes()
    }
