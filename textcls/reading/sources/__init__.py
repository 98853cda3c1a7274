"""Files, archives, and bytes to text."""
