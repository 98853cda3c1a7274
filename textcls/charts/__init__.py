"""Results in, Plotly figures and word clouds out."""
