"""The sections of the Improve page."""
