"""Writes the model file: a ZIP of `model.json` and NumPy arrays, without pickle."""

import json
import zipfile
from dataclasses import astuple, replace
from io import BytesIO
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_matrix

from textcls.models.linear import Linear

if TYPE_CHECKING:
    from textcls.classifier.classifier import Classifier

FORMAT, VERSION = "textcls-model", 2


def model_bytes(classifier: "Classifier") -> bytes:
    recipe, receipt = classifier.vectorizer.recipe, classifier.receipt
    description = {
        "format": FORMAT,
        "version": VERSION if classifier.calibration.evidence else 1,
        "model": classifier.name,
        "classes": classifier.classes,
        "settings": vars(replace(classifier.settings, dictionary=(), stopwords=())),
        "dictionary": [astuple(entry) for entry in recipe.segmenting.dictionary],
        "stopwords": sorted(recipe.stopwords),
        "character_sizes": [recipe.character_sizes[0], recipe.character_sizes[-1]],
        "scale": classifier.calibration.scale,
        "scores": classifier.scores,
        "columns": {"text": receipt.text, "label": receipt.label, "header": receipt.header},
        "documents": classifier.documents,
    }
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("model.json", json.dumps(description, ensure_ascii=False, indent=1))
        for name, array in _arrays(classifier).items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return buffer.getvalue()


def _arrays(classifier: "Classifier") -> dict[str, Any]:
    vectorizer, model, calibration = classifier.vectorizer, classifier.model, classifier.calibration
    arrays: dict[str, Any] = {"word_codes": vectorizer.words.codes, "word_idf": vectorizer.words.idf}
    if vectorizer.characters:
        arrays |= {"character_codes": vectorizer.characters.codes, "character_idf": vectorizer.characters.idf}
    if isinstance(model, Linear):
        matrix = model.weights
        arrays |= {"floor": model.floor, "bias": model.bias}
    else:
        matrix = model.examples.matrix
        arrays |= {"example_classes": model.examples.classes}
    arrays |= _sparse("", matrix)
    plain = ("bias", "mix", "doubt", "confidence", "right")
    arrays |= {f"calibration_{name}": getattr(calibration, name) for name in plain}
    if calibration.evidence and classifier.profile is not None:
        arrays |= {f"evidence_{name}": values for name, values in vars(calibration.evidence).items()}
        arrays |= _sparse("profile_", classifier.profile)
    return arrays


def _sparse(prefix: str, matrix: csr_matrix) -> dict[str, Any]:
    return {prefix + part: getattr(matrix, part) for part in ("data", "indices", "indptr")}
