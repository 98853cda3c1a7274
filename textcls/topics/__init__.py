"""The themes of a corpus, found without labels."""
