"""Files as people save them in, a corpus out."""
