"""From text to numbers: cleaning, segmenting, counting and weighting."""
