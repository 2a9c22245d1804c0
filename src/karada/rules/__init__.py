"""The rulebook: characters, load, house rules and the feats."""
