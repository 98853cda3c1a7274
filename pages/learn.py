"""How do TF-IDF, naive Bayes and kNN work?"""

from textcls.i18n import _
from textcls.ui.learn import points, posts, scores
from textcls.ui.sections import tabs

tabs(
    "learn-tabs",
    {
        "TF-IDF": posts.tfidf,
        _("Naive Bayes"): posts.naive_bayes,
        _("kNN on text"): posts.knn,
        _("kNN on points"): points.lesson,
        _("Precision and recall"): scores.lesson,
    },
)
