"""Naive Bayes, kNN, a linear SVM and a blend."""
