"""Wires the stages together. Each is a pure function of earlier results and its own part of the settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from textcls.arrays import Ints
from textcls.corpus.copies import Copies, find_copies
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Edit, Labelling, kept_rows, label_edits, replay
from textcls.corpus.health.check import check_health
from textcls.corpus.health.findings import Finding
from textcls.corpus.joining import with_test
from textcls.corpus.plan import VALIDATION_ROWS, Plan, make_plan, require_classes
from textcls.corpus.splitting import Deal, deal_sides, split_corpus
from textcls.errors import InputError
from textcls.evaluation.tuning import FEWEST_TO_TUNE, Tuning, tune, with_values
from textcls.evaluation.validation import Exam, Material, Outcome, Prepared, answer, prepare, set_exam
from textcls.i18n import Message
from textcls.memo import Memo
from textcls.models.family import FAMILIES, Name, Params, basis
from textcls.models.knn import Knn
from textcls.settings import Settings
from textcls.text.counting import Counts, count_characters, count_words
from textcls.text.dictionary import Entry, parse_dictionary
from textcls.text.features import Features, Recipe, automatic_features, character_sizes
from textcls.text.segmenting import Segmenting, Tokens, segment
from textcls.text.stopwords import stop_list

T = TypeVar("T")
ScoredOn: TypeAlias = Literal["validation", "test"]


class stage(Generic[T]):
    """`cached_property` without its lock, which in Python 3.11 makes one visitor wait for another."""

    def __init__(self, compute: Callable[["Experiment"], T]) -> None:
        self.compute = compute

    def __get__(self, experiment: "Experiment", owner: type) -> T:
        value = vars(experiment)[self.compute.__name__] = self.compute(experiment)
        return value


@dataclass(frozen=True, eq=False)
class Experiment:
    """Nothing is computed until it is asked for. Experiments that share a memo share their common stages."""

    own: Corpus
    test: Corpus | None = None
    settings: Settings = Settings()
    edits: tuple[Edit, ...] = ()
    memo: Memo = field(default_factory=Memo)
    deals: Mapping[tuple[int, str | None], Deal] = field(default_factory=dict)  # stored, by seed and group
    for_saving: bool = False  # scores a model as it will be saved and trusted; see `plan` and `material`

    def changed(self, **settings: Any) -> "Experiment":
        return replace(self, settings=self.settings.changed(settings))

    @stage
    def corpus(self) -> Corpus:
        """The user's rows, followed by those of the test corpus."""
        return self.memo.run(with_test, self.own, self.test)

    @stage
    def labelling(self) -> Labelling:
        return self.memo.run(replay, self.corpus, label_edits(self.edits))

    @stage
    def rows(self) -> Ints:
        """The rows of the user's own corpus that are not removed."""
        return kept_rows(len(self.own), self.labelling.removed)

    @stage
    def findings(self) -> tuple[Finding, ...]:
        inputs = self.corpus, self.labelling, self.copies, len(self.own), self.settings.phrases
        return self.memo.run(check_health, *inputs)

    @stage
    def copies(self) -> Copies:
        return self.memo.run(_copies, self.corpus)

    @stage
    def deal(self) -> Deal:
        """The sides of the user's own rows. With a test corpus they all train, and need none."""
        if self.test:
            return b""
        key = self.settings.seed, self.settings.group
        return self.deals.get(key) or self.memo.run(deal_sides, self.own, self.copies, *key)

    @stage
    def plan(self) -> Plan:
        s, labelling = self.settings, self.labelling
        split = self.memo.run(split_corpus, self.corpus, self.copies, self.deal, s.seed, s.group)
        unreviewed = self.for_saving and labelling.first != labelling.labels
        return self.memo.run(make_plan, split, labelling, s.keep_overlap, unreviewed, slot=unreviewed)

    @stage
    def recipe(self) -> Recipe:
        s = self.settings
        dictionary = self.memo.run(_dictionary, self.own, s.dictionary)
        features, sizes = self.memo.run(_automatic, self.own)
        return Recipe(
            s.segmenting(dictionary),
            self.memo.run(stop_list, s.stopwords, s.builtin_stopwords, s.cleaning),
            features if s.features == "auto" else s.features,
            s.ngrams,
            sizes,
            s.weighting,
        )

    @stage
    def tokens(self) -> Tokens:
        return self._tokens(self.recipe.segmenting)

    @stage
    def pieces(self) -> Tokens:
        """The precise cut, whatever the mode: the cleaned texts, in pieces."""
        return self._tokens(self.recipe.segmenting.precise)

    @stage
    def words(self) -> Counts:
        return self.memo.run(count_words, self.tokens, self.recipe.stopwords, self.recipe.word_ngrams)

    @stage
    def material(self) -> Material:
        require_classes(self.plan)
        recipe, characters = self.recipe, None
        if recipe.features != "words":
            characters = self.memo.run(
                count_characters, self.pieces, recipe.stopwords, recipe.character_sizes
            )
        shared_only = self.for_saving and not self.settings.keep_rare_terms
        slot = shared_only, self.plan.answers is self.plan.truth
        return self.memo.run(Material, self.plan, recipe, self.words, characters, shared_only, slot=slot)

    @stage
    def validates(self) -> int:
        """How many documents validation scores."""
        return self.memo.run(_validation_size, self.plan, keep=2)

    @stage
    def tunes(self) -> bool:
        return not self.plan.small and self.validates >= FEWEST_TO_TUNE

    def exam(self, on: ScoredOn) -> Exam:
        return self.memo.run(_exam, self.material, on, keep=6)

    def prepared(self, params: Params, on: ScoredOn) -> Prepared:
        return _prepared(self.memo, self.exam(on), params)

    def tuning(self, name: Name) -> Tuning:
        """Does not depend on the dial, so moving a slider never tunes again."""
        fixed = tuple(item for item in self.settings.given(name).items() if item[0] != FAMILIES[name].dial)
        return self.memo.run(_tuning, self.memo, self.exam("validation"), name, fixed, keep=12)

    def params(self, name: Name, tuned: bool = True) -> Params:
        """What the user has set; for the rest, the best on validation, or else the default."""
        given, default = self.settings.given(name), FAMILIES[name].default
        tuned = tuned and len(given) < len(vars(default)) and self.tunes
        params = with_values(self.tuning(name).best if tuned else default, given)
        return (
            replace(params, k=min(params.k, max(len(self.plan.learned), 1)))
            if isinstance(params, Knn)
            else params
        )

    def outcome(self, name: Name, on: ScoredOn = "validation", tuned: bool = True) -> Outcome:
        params = self.params(name, tuned)
        return self.memo.run(answer, self.prepared(params, on), params, keep=12)

    def _tokens(self, segmenting: Segmenting) -> Tokens:
        needed = {self.recipe.segmenting, self.recipe.segmenting.precise}
        return self.memo.run(_segment, self.corpus, segmenting, keep=len(needed))


def _copies(corpus: Corpus) -> Copies:
    return find_copies(corpus.texts)


def _dictionary(corpus: Corpus, lines: tuple[str, ...]) -> tuple[Entry, ...]:
    return parse_dictionary(lines, corpus.texts)


def _automatic(corpus: Corpus) -> tuple[Features, range]:
    return automatic_features(corpus.texts), character_sizes(corpus.texts)


def _segment(corpus: Corpus, segmenting: Segmenting) -> Tokens:
    return segment(corpus.texts, segmenting)


def _validation_size(plan: Plan) -> int:
    return sum(len(scored) for _, scored in plan.rounds(plan.train, VALIDATION_ROWS))


def _exam(material: Material, on: ScoredOn) -> Exam:
    plan = material.plan
    rounds = [(plan.learned, plan.tested)] if on == "test" else plan.rounds(plan.train, VALIDATION_ROWS)
    if on == "test" and not plan.testable:
        raise InputError(
            Message(
                "No class of the test set occurs in training. Check that it is the right file, with the "
                "right label column."
            )
        )
    if not rounds:
        raise InputError(
            Message(
                "Nothing can be scored: a class needs two different documents, one to learn from and one "
                "to score."
            )
        )
    return set_exam(material, rounds)


def _prepared(memo: Memo, exam: Exam, params: Params) -> Prepared:
    return memo.run(prepare, exam, basis(params), keep=24)


def _tuning(memo: Memo, exam: Exam, name: Name, fixed: tuple[tuple[str, Any], ...]) -> Tuning:
    return tune(
        FAMILIES[name], dict(fixed), len(exam.plan.learned), lambda params: _prepared(memo, exam, params)
    )
