"""Makes a classifier of a model file's parts, each checked against the others."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from msgspec import to_builtins

from textcls.corpus.corpus import File, Receipt
from textcls.encoder.installed import required_encoder
from textcls.evaluation.calibration import Calibration, Evidence
from textcls.evaluation.set_calibration import SetCalibration
from textcls.evaluation.thresholds import Thresholds
from textcls.evaluation.tuning import with_values
from textcls.experiment.settings import Settings
from textcls.features.tfidf import Vocabulary
from textcls.features.vectorizer import FeatureSpec, Vectorizer
from textcls.models.registry import MODELS
from textcls.models.stored import StoredArrays, require
from textcls.prediction.classifier import Classifier
from textcls.prediction.model_file import Description, unpacked
from textcls.text.dictionary import DictionaryEntry


def load_model(path: str | PathLike[str]) -> Classifier:
    """Open a model that `Classifier.save` or `textcls train` wrote."""
    return read_model(File(str(path), Path(path)))


def read_model(file: File) -> Classifier:
    return unpacked(file, _classifier)


def _classifier(found: Description, stored: StoredArrays) -> Classifier:
    # Format 1 kept every term, and knew nothing of single classes.
    settings = Settings(keep_rare_terms=found.version == 1).changed(found.settings)
    broad = _vectorizer(found, settings, stored.within("broad_")) if found.broad else None
    encoder = required_encoder(found.encoder) if found.encoder else None
    vectorizer = replace(_vectorizer(found, settings, stored), broad=broad, encoder=encoder)
    stored = replace(
        stored, broad_terms=broad.width if broad else 0, meanings=encoder.width if encoder else 0
    )
    params = with_values(MODELS[found.model], settings.given(found.model))
    terms = sum(len(part.codes) for part in (vectorizer.words, vectorizer.characters) if part)
    profile = (
        None
        if found.version == 1
        else stored.within("profile_").matrix(terms, stored.classes + stored.several)
    )
    require(profile is None or profile.data.min(initial=0) >= 0)
    require(stored.version > 1 if stored.several else stored.classes > 1)
    return Classifier(
        found.model,
        found.classes,
        settings,
        vectorizer,
        params.restore(replace(stored, terms=vectorizer.width)),
        _calibration(found.scale, stored.within("calibration_"), stored.within("evidence_")),
        profile,
        to_builtins(found.scores),
        Receipt(
            text=found.columns.text,
            label=found.columns.label,
            header=found.columns.header,
            ticks=found.columns.ticks,
            multilabel=stored.several,
        ),
        found.documents,
        Thresholds(stored.array("threshold_values", "f", stored.classes), bool(found.at_least_one))
        if stored.several
        else None,
    )


def _vectorizer(found: Description, settings: Settings, stored: StoredArrays) -> Vectorizer:
    def vocabulary(block: str) -> Vocabulary:
        codes = stored.array(f"{block}_codes", "u")
        require((codes[1:] > codes[:-1]).all())
        return Vocabulary(codes, stored.array(f"{block}_idf", "f", len(codes)))

    shortest, longest = found.character_sizes
    if settings.features == "auto" or shortest > longest:
        raise ValueError("the features were not chosen")
    spec = FeatureSpec(
        settings.segmenting(tuple(DictionaryEntry(*entry) for entry in found.dictionary)),
        frozenset(found.stopwords),
        settings.features,
        settings.ngrams,
        range(shortest, longest + 1),
        settings.weighting,
        settings.selection,
    )
    return Vectorizer(
        spec, vocabulary("word"), None if settings.features == "words" else vocabulary("character")
    )


def _calibration(scale: float, stored: StoredArrays, by_class: StoredArrays) -> Calibration:
    confidence, size, evidence = stored.array("confidence", "f"), stored.classes, None
    if stored.version > 1:
        evidence = Evidence(
            by_class.array("probabilities", "f", len(confidence), size),
            by_class.labels("answers", len(confidence)),
            by_class.labels("truth", len(confidence)),
            by_class.array("sizes", "i", size),
        )
        require(evidence.sizes.min() > 0 and evidence.probabilities.min(initial=0) >= 0)
    bias, mix, doubt = (
        stored.array("bias", "f", size),
        stored.array("mix", "f", size),
        stored.array("doubt", "f", size, size),
    )
    require(mix.min() > 0)
    parts = scale, bias, mix, doubt, confidence, stored.array("right", "b", len(confidence)), evidence
    if not stored.several:
        return Calibration(*parts)
    require(mix.max() < 1)
    return SetCalibration(*parts, stored.array("whole", "f", 2), stored.array("portions", "f", size + 1))
