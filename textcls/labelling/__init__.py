"""Getting labels: what to offer next, searching, the codebook, and how far one has come."""
