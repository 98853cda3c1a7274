"""The models by name, each with its default parameters."""

from textcls.models.bayes import Bayes
from textcls.models.blend import Blend
from textcls.models.knn import Knn
from textcls.models.protocol import ModelSpec
from textcls.models.svm import Svm

MODELS: dict[str, ModelSpec] = {"nb": Bayes(), "knn": Knn(), "svm": Svm(), "blend": Blend()}
PAIR = ("nb", "knn")  # the two that stand side by side, and that the verdict is about
