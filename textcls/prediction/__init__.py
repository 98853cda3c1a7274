"""The saved model, its promise and its file."""
