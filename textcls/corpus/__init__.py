"""Documents and labels: reading, checking, editing and splitting them."""
