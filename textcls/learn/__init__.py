"""The lessons' arithmetic."""
