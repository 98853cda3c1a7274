"""The tables of the Learn page."""

import numpy as np

from textcls.corpus.corpus import Corpus
from textcls.i18n import _
from textcls.learn.plane import Plane, Probe
from textcls.learn.posts import BayesSteps, KnnSteps, TfidfSteps
from textcls.views.tables import Table


def tfidf_table(steps: TfidfSteps) -> Table:
    numbers = (steps.counts, steps.tf, steps.df, steps.idf, steps.product, steps.normalised)
    rows = zip(steps.words, *(column.tolist() for column in numbers), strict=True)
    return Table((_("Word"), _("Count"), "TF", "df", "IDF", "TF × IDF", _("Normalised")), list(rows))


def likelihood_table(steps: BayesSteps) -> Table:
    counts = (_("Count in {name}", name=name) for name in steps.classes)
    probabilities = (_("P(word | {name})", name=name) for name in steps.classes)
    columns = (steps.repeats, *steps.counts.T, *steps.probabilities.T)
    rows = zip(steps.words, *(column.tolist() for column in columns), strict=True)
    return Table((_("Word"), _("Count"), *counts, *probabilities), list(rows))


def posterior_table(steps: BayesSteps) -> Table:
    columns = {
        _("Posts"): steps.documents,
        _("Words"): steps.totals,
        _("Prior"): steps.priors,
        _("ln prior"): np.log(steps.priors),
        _("Σ ln P(word)"): steps.log_sums - np.log(steps.priors),
        _("Sum"): steps.log_sums,
        _("Posterior"): steps.posterior,
    }
    rows = zip(steps.classes, *(column.tolist() for column in columns.values()), strict=True)
    return Table((_("Class"), *columns), list(rows))


def ranking_table(posts: Corpus, steps: KnnSteps, k: int) -> Table:
    sums = [
        " + ".join(f"{word} {ours:.3f} × {theirs:.3f}" for word, ours, theirs in one) for one in steps.shared
    ]
    ranked = enumerate(zip(steps.posts.tolist(), sums, steps.cosines.tolist(), strict=True), 1)
    rows = [
        (rank, posts.texts[row], products, cosine, posts.labels[row], "✓" * (rank <= k))
        for rank, (row, products, cosine) in ranked
    ]
    return Table((_("Rank"), _("Post"), _("Sentence × post"), _("Cosine"), _("Label"), _("Votes")), rows)


def nearest_table(plane: Plane, probe: Probe) -> Table:
    ranked = enumerate(zip(probe.points.tolist(), probe.distances.tolist(), strict=True), 1)
    rows = [
        (rank, "({:g}, {:g})".format(*plane.points[point]), distance, plane.classes[plane.numbers[point]])
        for rank, (point, distance) in ranked
    ]
    return Table((_("Rank"), _("Point"), _("Distance"), _("Label")), rows)
