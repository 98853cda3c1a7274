"""Questions about results: terms, reasons, suspect labels and what to label next."""
