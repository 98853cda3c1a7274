"""A workbench for classifying text, Chinese first."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textcls.api.estimator import TextClassifier
    from textcls.api.evaluating import evaluate
    from textcls.api.frames import label_frame
    from textcls.api.reading import read_corpus
    from textcls.api.training import train
    from textcls.classifier.loading import load_model
    from textcls.errors import InputError
    from textcls.models.points import classify_points

__all__ = [
    "InputError",
    "TextClassifier",
    "classify_points",
    "evaluate",
    "label_frame",
    "load_model",
    "read_corpus",
    "train",
]

# Imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "InputError": "errors",
    "TextClassifier": "api.estimator",
    "classify_points": "models.points",
    "evaluate": "api.evaluating",
    "label_frame": "api.frames",
    "load_model": "classifier.loading",
    "read_corpus": "api.reading",
    "train": "api.training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'textcls' has no attribute {name!r}")
    return getattr(import_module(f"textcls.{_HOMES[name]}"), name)
