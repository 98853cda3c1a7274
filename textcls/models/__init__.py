"""Naive Bayes, kNN and a linear SVM."""
