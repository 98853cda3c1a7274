"""Wires the stages together. Each is a pure function of earlier results and its own part of the settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

from textcls.arrays import Ints
from textcls.corpus.added_test_corpus import with_test
from textcls.corpus.copies import Copies, find_copies
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Edit, Labelling, kept_rows, label_edits, replay, skipped_rows
from textcls.corpus.health.check import check_health
from textcls.corpus.health.findings import Finding
from textcls.corpus.labels import classes_in
from textcls.corpus.split_plan import VALIDATION_ROWS, Plan, make_plan, require_classes, require_few_classes
from textcls.corpus.train_test_split import Deal, deal_sides, split_corpus
from textcls.encoder.installed import Encoder, required_encoder
from textcls.encoder.meanings import Meanings
from textcls.errors import InputError
from textcls.evaluation.pool import pool_candidates, unlabelled_pool
from textcls.evaluation.tuning import FEWEST_TO_TUNE, Tuning, tune, with_values
from textcls.evaluation.validation import (
    Dataset,
    Folds,
    Outcome,
    Precomputed,
    answer,
    make_dataset,
    precompute,
    tuned_on,
)
from textcls.experiment.cache import StageCache
from textcls.experiment.settings import Settings
from textcls.features.counting import Counts, count_characters, count_words
from textcls.features.vectorizer import (
    Counted,
    Features,
    FeatureSpec,
    automatic_features,
    character_sizes,
    row_meanings,
)
from textcls.i18n import Message
from textcls.lazy import lazy
from textcls.models.protocol import ModelSpec
from textcls.models.registry import MODELS
from textcls.parallel import meanwhile
from textcls.paths import data_folder
from textcls.text.cleaning import Cleaning
from textcls.text.dictionary import DictionaryEntry, parse_dictionary
from textcls.text.segmenting import Segmenting, Tokens, segment
from textcls.text.stopwords import stop_list
from textcls.threads import map_threads

ScoredOn: TypeAlias = Literal["validation", "test"]


@dataclass(frozen=True, eq=False)
class Experiment:
    """Nothing is computed until it is asked for. Experiments that share a cache share their common stages."""

    own: Corpus
    test: Corpus | None = None
    settings: Settings = field(default_factory=Settings)
    edits: tuple[Edit, ...] = ()
    cache: StageCache = field(default_factory=StageCache)
    deals: Mapping[tuple[int, str | None], Deal] = field(default_factory=dict)  # stored, by seed and group
    vector_cache: Path | None = None  # a project's own
    for_scores: bool = False  # only scores are wanted, so rows that no model reads are never segmented
    for_saving: bool = False  # scores a model as it will be saved and trusted; see `plan` and `dataset`

    @property
    def made_of(self) -> tuple[object, ...]:
        return tuple(getattr(self, own.name) for own in fields(self))

    def changed(self, **settings: Any) -> "Experiment":
        return replace(self, settings=self.settings.changed(settings))

    @lazy
    def corpus(self) -> Corpus:
        """The user's rows, followed by those of the test corpus."""
        return self.cache.run(with_test, self.own, self.test)

    @lazy
    def labelling(self) -> Labelling:
        return self.cache.run(replay, self.corpus, label_edits(self.edits))

    @lazy
    def rows(self) -> Ints:
        """The rows of the user's own corpus that are not removed."""
        return kept_rows(len(self.own), self.labelling.removed)

    @lazy
    def skipped(self) -> frozenset[int]:
        """Rows that the user has passed over, and not labelled since."""
        labelling = self.labelling
        return frozenset(
            row
            for row in skipped_rows(self.edits)
            if labelling.labels[row] is None or row in labelling.picked
        )

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        inputs = self.corpus, self.labelling, self.copies, len(self.own), self.settings.phrases
        return self.cache.run(check_health, *inputs, lasting=True)

    @lazy
    def copies(self) -> Copies:
        return self.cache.run(_copies, self.corpus, lasting=True)

    @lazy
    def deal(self) -> Deal:
        """The sides of the user's own rows. With a test corpus they all train, and need none."""
        if self.test:
            return b""
        key = self.settings.seed, self.settings.group
        return self.deals.get(key) or self.cache.run(deal_sides, self.own, self.copies, *key)

    @lazy
    def plan(self) -> Plan:
        s, labelling = self.settings, self.labelling
        split = self.cache.run(split_corpus, self.corpus, self.copies, self.deal, s.seed, s.group)
        unreviewed = self.for_saving and labelling.first != labelling.labels
        return self.cache.run(make_plan, split, labelling, s.keep_overlap, unreviewed, slot=unreviewed)

    @lazy
    def feature_spec(self) -> FeatureSpec:
        s = self.settings
        dictionary = self.cache.run(_dictionary, self.own, s.dictionary)
        features, sizes = self.cache.run(_automatic, self.own)
        return FeatureSpec(
            s.segmenting(dictionary),
            self.cache.run(stop_list, s.stopwords, s.builtin_stopwords, s.cleaning),
            features if s.features == "auto" else s.features,
            s.ngrams,
            sizes,
            s.weighting,
            s.selection,
        )

    @lazy
    def tokens(self) -> Tokens:
        return self._tokens(self.feature_spec.segmenting)

    @lazy
    def pieces(self) -> Tokens:
        """The precise cut, whatever the mode: the cleaned texts, in pieces."""
        return self._tokens(self.feature_spec.segmenting.precise)

    @lazy
    def words(self) -> Counts:
        return self.cache.run(
            count_words, self.tokens, self.feature_spec.stopwords, self.feature_spec.word_ngrams, lasting=True
        )

    @lazy
    def meanings(self) -> Meanings | None:
        if self.settings.encoder is None:
            return None
        inputs = required_encoder(self.settings.encoder), self.corpus, self.settings.cleaning
        return self.cache.run(_meanings, *inputs, self.vector_cache or data_folder() / "vectors")

    @lazy
    def counted(self) -> Counted:
        spec, characters = self.feature_spec, None
        if spec.features != "words":
            characters = self.cache.run(
                count_characters, self.pieces, spec.stopwords, spec.character_sizes, lasting=True
            )
        return self.cache.run(Counted, self.tokens, self.words, characters, self.meanings)

    @lazy
    def dataset(self) -> Dataset:
        classes = len(classes_in(self.labelling.labels))
        require_few_classes(classes)  # before any slow stage
        if classes > 1 and self._reads_all:  # the plan needs the copies, and the tokens need no plan
            with meanwhile(lambda: self.copies):
                _ = self.tokens
        require_classes(self.plan)
        inputs = self.plan, self.feature_spec, self.counted
        unlabelled = self.cache.run(unlabelled_pool, *inputs, slot=self.plan.answers is self.plan.targets)
        shared_only = self.for_saving and not self.settings.keep_rare_terms
        slot = shared_only, self.plan.answers is self.plan.targets
        return self.cache.run(make_dataset, *inputs, unlabelled, shared_only, slot=slot)

    @lazy
    def at_hand(self) -> tuple[str, ...]:
        """The models that are worth fitting."""
        has_extras = bool(self.dataset.unlabelled or self.meanings)
        return tuple(name for name, model in MODELS.items() if has_extras or not model.reads_extras)

    @lazy
    def models(self) -> tuple[str, ...]:
        return self.settings.models or self.at_hand

    @lazy
    def validates(self) -> int:
        """How many documents validation scores."""
        return self.cache.run(Plan.validation_size, self.plan, keep=2)

    @lazy
    def tunes(self) -> bool:
        return not self.plan.small and self.validates >= FEWEST_TO_TUNE

    def is_tuned_on(self, on: ScoredOn) -> bool:
        return on == "validation" and self.tunes

    def folds(self, on: ScoredOn) -> Folds:
        return self.cache.run(_folds, self.dataset, on, keep=6)

    def precomputed(self, params: ModelSpec, on: ScoredOn) -> Precomputed:
        own = _precomputed(self.cache, self.folds(on), params)
        if on == "test" and self.plan.targets.several and self.validates:
            return self.cache.run(tuned_on, own, self.precomputed(params, "validation"), keep=24)
        return own

    def tuning(self, name: str) -> Tuning:
        """Does not depend on the dial, so moving a slider never tunes again."""
        fixed = tuple(item for item in self.settings.given(name).items() if item[0] != MODELS[name].dial)
        return self.cache.run(
            _tuning, self.cache, self.folds("validation"), MODELS[name], fixed, keep=12, lasting=True
        )

    def params(self, name: str, tuned: bool = True) -> ModelSpec:
        """What the user has set; for the rest, the best on validation, or else the default."""
        given, default = self.settings.given(name), MODELS[name]
        tuned = tuned and len(given) < len(vars(default)) and self.tunes
        return with_values(self.tuning(name).best if tuned else default, given).sized(len(self.plan.learned))

    def outcome(self, name: str, on: ScoredOn = "validation", tuned: bool = True) -> Outcome:
        params = self.params(name, tuned)
        return self.cache.run(answer, self.precomputed(params, on), params, keep=12)

    def outcomes(self, names: Sequence[str], on: ScoredOn, tuned: bool = True) -> dict[str, Outcome]:
        """The models work side by side."""
        self.folds(on)
        found = map_threads(
            partial(self.outcome, on=on, tuned=tuned), names, Message("Training"), unequal=True
        )
        return dict(zip(names, found, strict=True))

    @property
    def _reads_all(self) -> bool:
        return not self.for_scores or None not in self.labelling.labels

    def _tokens(self, segmenting: Segmenting) -> Tokens:
        needed = {self.feature_spec.segmenting, self.feature_spec.segmenting.precise}
        corpus = self.corpus if self._reads_all else self.cache.run(_only_read, self.corpus, self.plan)
        return self.cache.run(_segment, corpus, segmenting, keep=len(needed), lasting=True)


def _copies(corpus: Corpus) -> Copies:
    return find_copies(corpus.texts)


def _dictionary(corpus: Corpus, lines: tuple[str, ...]) -> tuple[DictionaryEntry, ...]:
    return parse_dictionary(lines, corpus.texts)


def _automatic(corpus: Corpus) -> tuple[Features, range]:
    return automatic_features(corpus.texts), character_sizes(corpus.texts)


def _meanings(encoder: Encoder, corpus: Corpus, cleaning: Cleaning, cache: Path) -> Meanings:
    return row_meanings(encoder, corpus.texts, cleaning, cache)


def _only_read(corpus: Corpus, plan: Plan) -> Corpus:
    read = {*plan.labelled.tolist(), *pool_candidates(plan).tolist()}
    return replace(corpus, texts=tuple(text if row in read else "" for row, text in enumerate(corpus.texts)))


def _segment(corpus: Corpus, segmenting: Segmenting) -> Tokens:
    return segment(corpus.texts, segmenting)


def _folds(dataset: Dataset, on: ScoredOn) -> Folds:
    plan = dataset.plan
    rounds = [(plan.learned, plan.tested)] if on == "test" else plan.rounds(plan.train, VALIDATION_ROWS)
    if on == "test" and not plan.testable:
        raise InputError(
            "No class of the test set occurs in training. Check that it is the right file, with the "
            "right label column."
        )
    if not rounds:
        raise InputError(
            "Nothing can be scored: a class needs two different texts, one to learn from and one to score."
        )
    each = map_threads(lambda one: next(dataset.folds([one])), rounds, Message("Weighting terms"))
    return Folds(plan, tuple(each), on == "test")


def _precomputed(cache: StageCache, folds: Folds, params: ModelSpec) -> Precomputed:
    return cache.run(precompute, folds, params.basis, keep=24, lasting=True)


def _tuning(
    cache: StageCache, folds: Folds, default: ModelSpec, fixed: tuple[tuple[str, Any], ...]
) -> Tuning:
    return tune(default, dict(fixed), folds, partial(_precomputed, cache))
