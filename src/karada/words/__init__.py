"""Wording. Other code holds only catalogue keys and values; they become a sentence at the last moment."""
