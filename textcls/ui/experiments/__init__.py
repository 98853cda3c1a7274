"""The sections of the Experiments page."""
