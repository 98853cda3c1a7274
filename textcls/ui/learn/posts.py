"""Three lessons on six posts."""

from collections.abc import Callable
from functools import wraps

import streamlit as st

from textcls.experiment.experiment import Experiment
from textcls.i18n import _
from textcls.learn.posts import MAX_CHARACTERS, bayes_steps, knn_steps, lesson_experiment, tfidf_steps
from textcls.models.bayes import ALPHAS
from textcls.ui.actions import refusals
from textcls.ui.controls import pick, remember
from textcls.ui.figures import table
from textcls.ui.learn.editor import editable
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
        _("the noodles are tasty and the soup is tasty"),
        _("fresh fish and quick service"),
        _("tasty soup and warm service"),
        _("the soup is cold and the service is slow"),
        _("cold noodles and stale fish"),
        _("slow delivery and wrong order"),
    ]
    return {_("Text"): texts, _("Label"): [_("praise")] * 3 + [_("complaint")] * 3}


def _sentence() -> str:
    sentence: str = st.text_input(
        _("A sentence to classify"), _("tasty noodles but slow service"), **remember("sentence")
    )
    return sentence[:MAX_CHARACTERS]


@_beside_the_posts
def tfidf(posts: Experiment) -> None:
    headline(_("A word weighs much if it is frequent in this post, and rare in the others."))
    row = pick(_("Post"), "post", {row: f"{row + 1}. {text}" for row, text in enumerate(posts.own.texts)})
    st.markdown(
        _(
            "**The textbook:** TF = count / length, IDF = ln(N / df), with N = {posts} posts.",
            posts=len(posts.own),
        )
    )
    table(lessons.tfidf_table(tfidf_steps(posts, row, "textbook")), "tfidf-textbook", digits=3)
    st.markdown(_("**scikit-learn:** TF = count, IDF = ln((1 + N) / (1 + df)) + 1."))
    table(lessons.tfidf_table(tfidf_steps(posts, row, "raw")), "tfidf-scikit-learn", digits=3)
    note(
        _(
            "They differ because scikit-learn adds 1, so that a word found in every post keeps some "
            "weight, and "
            "leaves the post's length to the last step, which divides by the root of the sum of squares."
        )
    )


@_beside_the_posts
def naive_bayes(posts: Experiment) -> None:
    top, sentence = st.container(), _sentence()
    alpha = st.select_slider(_("Smoothing, alpha"), ALPHAS, 1.0, "{:g}".format, **remember("lesson-alpha"))
    steps = bayes_steps(posts, sentence, alpha)
    with top:
        winner = int(steps.posterior.argmax())
        headline(
            _(
                "Naive Bayes says {label}, with a probability of {share:.1%}.",
                label=steps.classes[winner],
                share=steps.posterior[winner],
            )
        )
    st.markdown(
        _(
            "**1. Count and smooth.** P(word | class) = (count + alpha) / (words in the class + alpha × "
            "{size}).",
            size=steps.vocabulary,
        )
    )
    table(lessons.likelihood_table(steps), "bayes-words", digits=4)
    note(
        _(
            "A count of 0 would rule a class out. Move alpha, and watch those rows. Words that no post has "
            "are ignored."
        )
    )
    st.markdown(
        _(
            "**2. Add the logs** of the prior and of each word's probability. **3. Scale** the results to "
            "add up to 1."
        )
    )
    table(lessons.posterior_table(steps), "bayes-classes", digits=4)
    note(_("The other pages do the same with TF-IDF weights in place of counts."))


@_beside_the_posts
def knn(posts: Experiment) -> None:
    top, sentence = st.container(), _sentence()
    k = st.slider(
        _("Neighbours, k"),
        1,
        len(posts.own),
        min(3, len(posts.own)),
        **remember(f"lesson-k-{len(posts.own)}"),
    )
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
    table(lessons.ranking_table(posts.own, steps, k), "knn-ranking", digits=3)
    note(
        _(
            "The cosine multiplies the normalised TF-IDF weights of the shared words and adds them up. "
            "A post that shares no word never votes, and a tie goes to the more similar posts."
        )
    )
