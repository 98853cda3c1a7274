"""Raw text in, label out, and the model file."""
