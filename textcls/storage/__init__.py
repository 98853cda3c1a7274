"""What is written to disk: projects and exported tables."""
