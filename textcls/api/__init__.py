"""The verbs that the pages, the commands and Python users share."""
