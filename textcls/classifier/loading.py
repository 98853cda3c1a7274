"""Opens a model file, which may be a stranger's: it runs no code, and every part is checked."""

import json
import zipfile
import zlib
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from textcls.classifier.classifier import Classifier
from textcls.classifier.writing import FORMAT, VERSION
from textcls.corpus.corpus import File, Receipt
from textcls.errors import InputError
from textcls.evaluation.calibration import Calibration, Evidence
from textcls.i18n import Message
from textcls.models.examples import Examples
from textcls.models.family import FAMILIES
from textcls.models.knn import Knn, Nearest
from textcls.models.linear import Linear
from textcls.settings import Settings
from textcls.text.dictionary import Entry
from textcls.text.features import Recipe, Vectorizer
from textcls.text.weighting import Vocabulary

MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_JSON_BYTES = 500 * 1024**2
_SCORES = ("documents", "accuracy", "macro_f1", "macro_f1_low", "macro_f1_high", "known_words")
_SPARSE = {"data": "f", "indices": "i", "indptr": "i"}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError, OSError, SyntaxError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


def load_model(path: str | PathLike[str]) -> Classifier:
    """Open a model that `Classifier.save` or `textcls train` wrote."""
    return read_model(File(str(path), Path(path)))


def read_model(file: File) -> Classifier:
    if isinstance(file.content, Path) and not file.content.is_file():
        raise InputError(Message("There is no model file {name}.", name=file.name))
    try:
        with zipfile.ZipFile(
            BytesIO(file.content) if isinstance(file.content, bytes) else file.content
        ) as archive:
            _require(sum(member.file_size for member in archive.infolist()) <= MAX_UNPACKED_BYTES)
            _require(archive.getinfo("model.json").file_size <= MAX_JSON_BYTES)
            description = json.loads(archive.read("model.json"))
            _require(description["format"] == FORMAT and description["version"] >= 1)
            if description["version"] <= VERSION:
                return _classifier(description, archive)
    except _DAMAGE as error:
        raise InputError(
            Message(
                "{name} is not a textcls model, or it is damaged. Copy or train it again.", name=file.name
            )
        ) from error
    raise InputError(
        Message("{name} was saved by a newer version of textcls. Upgrade to open it.", name=file.name)
    )


def _classifier(description: dict[str, Any], archive: zipfile.ZipFile) -> Classifier:
    def array(name: str, kinds: str, *shape: int) -> Any:
        """SciPy trusts its input, so every array is checked against the others."""
        values = np.load(BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
        _require(values.dtype.kind in kinds and (values.shape == shape if shape else values.ndim == 1))
        _require(bool(np.isfinite(values).all()))
        return values

    def vocabulary(block: str) -> Vocabulary:
        codes = array(f"{block}_codes", "u")
        _require(bool((codes[1:] > codes[:-1]).all()))
        return Vocabulary(codes, array(f"{block}_idf", "f", len(codes)))

    def numbers(name: str, length: int) -> Any:
        values = array(name, "i", length)
        _require(bool(((values >= 0) & (values < size)).all()))
        return values

    def matrix(*shape: int, prefix: str = "") -> csr_matrix:
        data, indices, indptr = (array(prefix + name, kind) for name, kind in _SPARSE.items())
        values = csr_matrix((data.astype(np.float32), indices, indptr), shape)
        values.check_format(full_check=True)
        return values

    name, classes, documents = (
        description["model"],
        _strings(description["classes"]),
        _strings(description["documents"]),
    )
    size = len(classes)
    _require(name in FAMILIES and size > 1)
    settings = Settings().changed(description["settings"])
    characters = None if settings.features == "words" else vocabulary("character")
    vectorizer = Vectorizer(_recipe(description, settings), vocabulary("word"), characters)
    model: Linear | Nearest
    if name == "knn":
        _require(len(documents) > 0)
        examples = matrix(len(documents), vectorizer.width), numbers("example_classes", len(documents))
        model = Nearest(Examples(*examples, size), Knn(**settings.given(name)), description["version"] > 1)
    else:
        model = Linear(matrix(vectorizer.width, size), array("floor", "f", size), array("bias", "f", size))
    confidence = array("calibration_confidence", "f")
    evidence, profile, scored = None, None, len(confidence)
    if description["version"] == 1:
        settings = settings.changed({"keep_rare_terms": True})
    else:
        evidence = Evidence(
            array("evidence_probabilities", "f", scored, size),
            numbers("evidence_answers", scored),
            numbers("evidence_truth", scored),
            array("evidence_sizes", "i", size),
        )
        terms = len(vectorizer.words.codes) + (len(characters.codes) if characters else 0)
        profile = matrix(terms, size, prefix="profile_")
        _require(
            evidence.sizes.min() > 0
            and min(profile.data.min(initial=0), evidence.probabilities.min(initial=0)) >= 0
        )
    calibration = Calibration(
        float(description["scale"]),
        array("calibration_bias", "f", size),
        array("calibration_mix", "f", size),
        array("calibration_doubt", "f", size, size),
        confidence,
        array("calibration_right", "b", scored),
        evidence,
    )
    _require(0 < calibration.scale < np.inf and calibration.mix.min() > 0)
    columns = description["columns"]
    scores = {on: {key: part[key] + 0 for key in _SCORES} for on, part in description["scores"].items()}
    receipt = Receipt(
        text=_strings(columns["text"]),
        label=columns["label"] and str(columns["label"]),
        header=columns["header"],
    )
    return Classifier(
        name, classes, settings, vectorizer, model, calibration, profile, scores, receipt, documents
    )


def _recipe(description: dict[str, Any], settings: Settings) -> Recipe:
    entries = tuple(Entry(*entry) for entry in description["dictionary"])
    _require(all(e.word.strip() and (e.frequency is None or e.frequency in range(10**9)) for e in entries))
    shortest, longest = description["character_sizes"]
    _require(1 <= shortest <= longest <= 8)
    if settings.features == "auto":
        raise ValueError("the features were not chosen")
    return Recipe(
        settings.segmenting(entries),
        frozenset(_strings(description["stopwords"])),
        settings.features,
        settings.ngrams,
        range(shortest, longest + 1),
        settings.weighting,
    )


def _strings(values: Any) -> tuple[str, ...]:
    _require(isinstance(values, list) and all(isinstance(value, str) for value in values))
    return tuple(values)


def _require(condition: bool | np.bool_) -> None:
    if not condition:
        raise ValueError("the parts of the file do not fit together")
