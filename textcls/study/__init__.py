"""Grids of runs, and agreement between coders: what a thesis needs beyond one comparison."""
