"""What a model must do. Nothing outside its own file asks which model it holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

from textcls.arrays import Floats
from textcls.corpus.targets import Targets
from textcls.features.unlabelled import Unlabelled
from textcls.features.vectorizer import Vectorizer, Vectors
from textcls.i18n import Message
from textcls.models.reasons import Explanation
from textcls.models.stored import StoredArrays


@dataclass(frozen=True, eq=False)
class Examples:
    """What a model learns from."""

    vectors: Vectors
    targets: Targets
    unlabelled: Unlabelled | None = None


class Fitted(Protocol):
    def scores(self, queries: Vectors) -> Floats:
        """(queries, classes); the highest wins, or of several labels all above 0. No examples: -inf."""

    def explain(
        self,
        vectorizer: Vectorizer,
        text: str,
        text_of: Callable[[int], str],
        between: tuple[int, int] | None,
    ) -> Explanation:
        """Why the best class wins, or one of `between` against the other. `text_of` reads an example."""

    def arrays(self) -> dict[str, Any]:
        """All that `ModelSpec.restore` needs."""


class ModelSpec(Protocol):
    """A frozen dataclass of parameters, which are also settings under the same names.

    Their annotations are what a setting is checked against, and their defaults hold where nothing is tuned.
    """

    title: ClassVar[Message]
    colour: ClassVar[str]
    # Settings under which its tuned values do not carry over.
    tuned_for: ClassVar[frozenset[str]] = frozenset()
    dial: ClassVar[str] = ""  # the parameter that has a curve, if any
    grid: ClassVar[Sequence[float]] = ()  # its values to try
    variants: ClassVar[Mapping[str, Sequence[str]]] = {}  # likewise, for the other parameters
    same_features: ClassVar[Mapping[str, str]] = {}  # the variant that sees what the other models see
    keeps_texts: ClassVar[bool] = False
    good_untuned: ClassVar[bool] = False
    reads_extras: ClassVar[bool] = (
        False  # an encoder and unlabelled texts; without either, it is not worth fitting
    )

    __hash__: ClassVar[Any] = object.__hash__  # which a frozen dataclass replaces

    def fit(self, examples: Examples) -> Fitted: ...

    def restore(self, stored: StoredArrays) -> Fitted: ...

    def sized(self, examples: int, share: float = 1) -> Self:
        """For so many examples, which are this share of those that the parameters were chosen for."""
        return self

    @property
    def reads_meanings(self) -> bool:
        return self.reads_extras

    def choices(self, targets: Targets) -> Mapping[str, Sequence[Any]]:
        """What tuning tries for these examples."""
        return {**self.variants, **({self.dial: self.grid} if self.dial else {})}

    @property
    def landmarks(self) -> Sequence[float]:
        """The few values of the dial at which variants are compared."""
        return self.grid[:: len(self.grid) // 7 + 1]

    def learned(self, precomputed: Sequence[Any], truth: Targets) -> Self:
        """With the parameters that are fitted to the folds of validation, and not chosen from a grid."""
        return self

    # Tuning and sliders redo only `scores`. A model that can share slow work overrides all three.

    @property
    def basis(self) -> Self:
        """The same for all parameters that share what `precompute` gives."""
        return self

    def precompute(self, examples: Examples, queries: Vectors) -> Any:
        return self.fit(examples).scores(queries)

    def scores(self, precomputed: Any, queries: Vectors) -> Floats:
        scores: Floats = precomputed
        return scores
