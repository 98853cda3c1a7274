"""Files to take away: tables and the report."""
