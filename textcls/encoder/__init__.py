"""A pretrained encoder: getting it, running it, and keeping its vectors."""
