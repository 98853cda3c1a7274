"""Three lessons on six posts."""

from collections.abc import Callable
from functools import wraps

import numpy as np
import streamlit as st

from textcls.arrays import Floats
from textcls.experiment.experiment import Experiment
from textcls.i18n import _
from textcls.learn.posts import (
    MAX_CHARACTERS,
    BayesSteps,
    bayes_steps,
    knn_steps,
    lesson_experiment,
    tfidf_steps,
    unknown_words,
)
from textcls.models.bayes import ALPHAS
from textcls.ui.actions import refusals
from textcls.ui.controls import pick
from textcls.ui.figures import table
from textcls.ui.learn.dials import dial
from textcls.ui.learn.editor import editable, typed
from textcls.ui.text import headline, note
from textcls.views import lessons


def _beside_the_posts(lesson: Callable[[Experiment], None]) -> Callable[[], None]:
    @wraps(lesson)
    def show() -> None:
        left, right = st.columns([2, 3], gap="large")
        with left:
            note(_("Edit these posts, or add your own. Every number follows."))
            texts, labels = editable("posts", _toy_posts(), num_rows="dynamic").values()
        with right, refusals():
            lesson(
                lesson_experiment(
                    [
                        (t, label.strip())
                        for t, label in zip(texts, labels, strict=True)
                        if t and label and label.strip()
                    ]
                )
            )

    return show


def _toy_posts() -> dict[str, list[str]]:
    texts = [
        _("tasty noodles and tasty soup"),
        _("fresh fish and quick service"),
        _("tasty soup and warm service"),
        _("cold soup and slow service"),
        _("cold noodles and stale fish"),
        _("slow delivery and wrong order"),
    ]
    return {_("Text"): texts, _("Label"): [_("praise")] * 3 + [_("complaint")] * 3}


def _sentence(posts: Experiment) -> str:
    sentence = typed(_("A sentence to classify"), "sentence", _("tasty soup but wrong order"))[
        :MAX_CHARACTERS
    ]
    if unknown := unknown_words(posts, sentence):
        note(_("No post has these words, so they are ignored: {words}", words="  ".join(unknown)))
    return sentence


@_beside_the_posts
def tfidf(posts: Experiment) -> None:
    headline(_("A word weighs most when it is frequent in this post and rare in the others."))
    row = pick(_("Post"), "post", {row: f"{row + 1}. {text}" for row, text in enumerate(posts.own.texts)})
    st.markdown(
        _(
            "**The textbook:** TF = count / length, IDF = ln(N / df), with N = {posts} posts.",
            posts=len(posts.own),
        )
    )
    table(
        lessons.tfidf_table(tfidf_steps(posts, posts.own.texts[row], "textbook")), "tfidf-textbook", digits=3
    )
    st.markdown(_("**scikit-learn:** TF = count, IDF = ln((1 + N) / (1 + df)) + 1."))
    table(
        lessons.tfidf_table(tfidf_steps(posts, posts.own.texts[row], "raw")), "tfidf-scikit-learn", digits=3
    )
    note(
        _(
            "They differ because scikit-learn adds 1, so that a word found in every post keeps some "
            "weight, and "
            "leaves the post's length to the last step, which divides by the root of the sum of squares."
        )
    )


@_beside_the_posts
def naive_bayes(posts: Experiment) -> None:
    top, sentence = st.container(), _sentence(posts)
    steps = bayes_steps(posts, sentence, dial(_("Smoothing, alpha"), "alpha", (0.0, *ALPHAS), 1.0))
    with top:
        headline(_bayes_says(steps))
    st.markdown(
        _(
            "**1. Count and smooth.** P(word | class) = (count + alpha) / (words in the class + alpha × "
            "{size}).",
            size=steps.vocabulary,
        )
    )
    note(_("The posts have {size} different words.", size=steps.vocabulary))
    table(lessons.likelihood_table(steps), "bayes-words", digits=_digits(steps.probabilities))
    note(_("With alpha 0, a single count of 0 rules a class out. Move alpha, and watch those rows."))
    st.markdown(
        _(
            "**2. Add the logs** of the prior and of each word's probability. **3. Scale** the results to "
            "add up to 1."
        )
    )
    table(lessons.posterior_table(steps), "bayes-classes", digits=_digits(steps.posterior))
    note(_("The other pages do the same with TF-IDF weights in place of counts."))


def _digits(probabilities: Floats) -> int:
    """Enough to tell a small one from 0, which rules a class out."""
    return int(np.clip(1 - np.floor(np.log10(probabilities[probabilities > 0].min(initial=1))), 4, 12))


def _bayes_says(steps: BayesSteps) -> str:
    if not steps.winners:
        return _("Every class is ruled out, since each lacks one of the words. That is why alpha is never 0.")
    if len(steps.winners) > 1:
        return _("It is a tie between {labels}.", labels=" / ".join(steps.winners))
    share = steps.posterior.max()
    return _(
        "Naive Bayes says {label}, with a probability of {share:.1%}.", label=steps.winners[0], share=share
    )


@_beside_the_posts
def knn(posts: Experiment) -> None:
    top, sentence, ks = st.container(), _sentence(posts), range(1, len(posts.own) + 1)
    k = int(dial(_("Neighbours, k"), "k", ks, min(3, ks[-1])))
    steps = knn_steps(posts, sentence, k)
    with top:
        if steps.winner is None:
            headline(_("The sentence shares no word with any post, so nobody votes."))
            return
        headline(
            _(
                "kNN says {label}, with {votes} of {voters} votes.",
                label=steps.winner,
                votes=steps.votes.max(),
                voters=steps.votes.sum(),
            )
        )
        if (steps.votes == steps.votes.max()).sum() > 1:
            note(_("The vote is tied, so the greater sum of cosines decides."))
        if k < len(steps.cosines) and steps.cosines[k - 1] == steps.cosines[k]:
            note(_("Posts tie for the last place, and the earlier one votes here."))
    st.markdown(
        _("**1. Weigh the sentence,** as scikit-learn does on the TF-IDF tab, which has each post's weights.")
    )
    table(lessons.tfidf_table(steps.sentence), "knn-sentence", digits=3)
    st.markdown(_("**2. Multiply** the normalised weights of the shared words, and add them up."))
    table(lessons.ranking_table(posts.own, steps, k), "knn-ranking", digits=3)
    note(_("A post that shares no word never votes."))
