"""How common each class is, overall and by another column."""
