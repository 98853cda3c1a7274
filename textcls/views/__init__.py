"""Results in; tables, sentences and charts out, for pages, terminal and reports alike."""
