"""The themes against an exact SVD."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from textcls.experiment.experiment import Experiment
from textcls.features import unlabelled
from textcls.features.unlabelled import themes_of


def test_the_themes_hold_nearly_as_much_as_the_best_ones(news, monkeypatch):
    monkeypatch.setattr(unlabelled, "THEMES", 30)
    matrix = Experiment(news).folds("test").each[0].examples.vectors.matrix
    themes, by_theme = themes_of(matrix)
    assert np.allclose(themes.T @ themes, np.eye(30), atol=1e-4)
    assert np.allclose(by_theme, matrix @ themes, atol=1e-4)
    assert np.square(by_theme).sum() > 0.85 * np.linalg.eigvalsh((matrix @ matrix.T).toarray())[-30:].sum()


@pytest.mark.parametrize("seed", range(10))
def test_few_different_texts_are_held_whole_by_as_few_themes(seed):
    random = np.random.default_rng(seed)
    rank, terms = random.integers(1, 20), random.integers(1, 400)
    rows = (random.random((rank, terms)) < 0.2) + np.eye(rank, terms)
    matrix = csr_matrix(rows[random.integers(rank, size=random.integers(1, 300))], dtype=np.float32)
    themes, by_theme = themes_of(matrix)
    assert themes.shape[1] == np.linalg.matrix_rank(matrix.toarray()) <= rank
    assert np.allclose(by_theme @ themes.T, matrix.toarray(), atol=1e-2)
