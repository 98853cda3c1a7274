"""A weighted sum of models. It also learns from unlabelled texts, and from an encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

import numpy as np
from msgspec import Meta

from textcls.arrays import Floats
from textcls.corpus.targets import Targets
from textcls.features.vectorizer import Vectorizer, Vectors
from textcls.i18n import Message
from textcls.models.members import TITLES, Member, fit_members
from textcls.models.protocol import Examples, ModelSpec
from textcls.models.reasons import Reasons
from textcls.models.stacking import spread, stacked
from textcls.models.stored import StoredArrays, prefixed, require
from textcls.threads import one_blas_thread

_Weight = Annotated[float, Meta(ge=0, le=1e6)]
_USUAL = (0.5, 0.1, 0.5, 1.0, 1.0, 0.3)
_SAMPLE = 2_000


@dataclass(frozen=True)
class Blend(ModelSpec):
    member_weights: tuple[_Weight, _Weight, _Weight, _Weight, _Weight, _Weight] = _USUAL  # as in `TITLES`

    title, colour = Message("Blend"), "#1f9e89"
    good_untuned = reads_extras = True
    tuned_for = frozenset({"encoder", "features"})  # they add members, whose tuned weights would be 0

    @one_blas_thread()
    def fit(self, examples: Examples) -> "Blended":
        members = tuple(fit_members(examples))
        sample = examples.vectors[slice(_SAMPLE)]
        spreads = np.array([spread(member.scores(sample), examples.targets.several) for member in members])
        return Blended(members, np.where(spreads > 1e-6, spreads, 1), self)

    def restore(self, stored: StoredArrays) -> "Blended":
        names = [list(TITLES)[number] for number in stored.array("members", "i").tolist()]
        spreads = stored.array("spreads", "f", len(names))
        require(spreads.min() > 0 and len(set(names)) == len(names))
        return Blended(
            tuple(Member.restored(name, stored.within(f"{name}_")) for name in names), spreads, self
        )

    @property
    def basis(self) -> Self:
        return type(self)()

    def precompute(self, examples: Examples, queries: Vectors) -> Floats:
        return self.fit(examples).each(queries)

    @one_blas_thread()
    def scores(self, precomputed: Floats, queries: Vectors) -> Floats:
        possible = np.isfinite(precomputed).all(axis=0)
        total = np.tensordot(self.member_weights, np.where(possible, precomputed, 0), 1)
        return np.where(possible, total, -np.inf)

    def learned(self, precomputed: Sequence[Floats], truth: Targets) -> Self:
        weights = stacked(np.concatenate(precomputed, axis=1), truth, np.array(_USUAL))
        rounded: Any = tuple(float(f"{weight:.3g}") for weight in weights)
        return replace(self, member_weights=rounded)


@dataclass(frozen=True, eq=False)
class Blended:
    members: tuple[Member, ...]
    spreads: Floats  # of each member's scores on its examples, which makes the weights of two fits alike
    params: Blend

    @one_blas_thread()
    def each(self, queries: Vectors) -> Floats:
        """(members, queries, classes), with zeros for a member that had nothing to learn from."""
        scores = {
            m.name: m.scores(queries) / size for m, size in zip(self.members, self.spreads, strict=True)
        }
        nothing = np.zeros_like(scores[self.members[0].name])
        return np.stack([scores.get(name, nothing) for name in TITLES], dtype=np.float32)

    def scores(self, queries: Vectors) -> Floats:
        return self.params.scores(self.each(queries), queries)

    def explain(
        self,
        vectorizer: Vectorizer,
        text: str,
        text_of: Callable[[int], str],
        between: tuple[int, int] | None,
    ) -> Reasons:
        query, weights = (
            vectorizer.transform([text]),
            dict(zip(TITLES, self.params.member_weights, strict=True)),
        )
        each = dict(zip(TITLES, np.pad(self.each(query)[:, 0].astype(float), [(0, 0), (0, 1)]), strict=True))
        winner, rival = between or np.argsort(-self.scores(query)[0], kind="stable")[:2].tolist()
        parts = [member.reasons(vectorizer, text, (winner, rival)) for member in self.members]
        factors = np.array([weights[member.name] for member in self.members]) / self.spreads
        leads = {m.name: weights[m.name] * (each[m.name][winner] - each[m.name][rival]) for m in self.members}
        words, prior = factors @ [part.weights for part in parts], float(factors @ [p.prior for p in parts])
        meaning = sum(leads.values()) - words.sum() - prior if vectorizer.encoder else None
        shares = tuple((TITLES[name], float(lead)) for name, lead in leads.items() if weights[name])
        return Reasons(winner, rival, parts[0].pieces, words, prior, meaning, shares)

    def arrays(self) -> dict[str, Any]:
        arrays = {
            "members": np.array([list(TITLES).index(m.name) for m in self.members]),
            "spreads": self.spreads,
        }
        for member in self.members:
            arrays |= prefixed(f"{member.name}_", member.arrays())
        return arrays
