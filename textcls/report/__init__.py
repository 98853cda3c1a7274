"""Results as tables, and the HTML report made of them."""
