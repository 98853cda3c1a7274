"""A workbench for classifying text, Chinese first."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textcls.encoder.installing import install_encoder as install_encoder
    from textcls.errors import InputError as InputError
    from textcls.experiment.results import evaluate as evaluate
    from textcls.learn.points import classify_points as classify_points
    from textcls.prediction.estimator import TextClassifier as TextClassifier
    from textcls.prediction.frames import label_frame as label_frame
    from textcls.prediction.loading import load_model as load_model
    from textcls.prediction.training import train as train
    from textcls.reading.read import read_corpus as read_corpus
    from textcls.results.results import estimate_shares as estimate_shares
    from textcls.study.agreement import agreement as agreement
    from textcls.study.study import run_experiment as run_experiment
    from textcls.topics.topics import find_topics as find_topics

# Imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "InputError": "errors",
    "TextClassifier": "prediction.estimator",
    "agreement": "study.agreement",
    "classify_points": "learn.points",
    "estimate_shares": "results.results",
    "evaluate": "experiment.results",
    "find_topics": "topics.topics",
    "install_encoder": "encoder.installing",
    "label_frame": "prediction.frames",
    "load_model": "prediction.loading",
    "read_corpus": "reading.read",
    "run_experiment": "study.study",
    "train": "prediction.training",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'textcls' has no attribute {name!r}")
    return getattr(import_module(f"textcls.{_HOMES[name]}"), name)
