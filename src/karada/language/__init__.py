"""Lines of text read into feats and dice: chat lines and route legs."""
