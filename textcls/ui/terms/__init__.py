"""The sections of the Terms page."""
