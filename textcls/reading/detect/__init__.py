"""What a table does not say of itself: its header, its columns' roles, its layout."""
