"""Is a corpus fit to learn from?"""
