"""A whole model in one file. It is made of two others, to show that the protocol has room for that."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from textcls.i18n import Message
from textcls.models.bayes import Bayes
from textcls.models.protocol import ModelSpec
from textcls.models.stored import prefixed
from textcls.models.svm import Svm

MEMBERS = {"nb_": Bayes(), "svm_": Svm()}


@dataclass(frozen=True)
class Toy(ModelSpec):
    lean: Annotated[float, Meta(ge=0.01, le=1)] = 0.5

    title, colour = Message("Toy"), "#1f9e89"
    dial, grid = "lean", (0.25, 0.5, 0.75)

    def fit(self, examples):
        return Mixture(self.lean, *(member.fit(examples) for member in MEMBERS.values()))

    def restore(self, stored):
        return Mixture(self.lean, *(member.restore(stored.within(name)) for name, member in MEMBERS.items()))


@dataclass(frozen=True)
class Mixture:
    lean: float
    first: object
    second: object

    def scores(self, queries):
        return self.lean * self.first.scores(queries) + (1 - self.lean) * self.second.scores(queries)

    def explain(self, *asked):
        return self.first.explain(*asked)

    def arrays(self):
        return prefixed("nb_", self.first.arrays()) | prefixed("svm_", self.second.arrays())
