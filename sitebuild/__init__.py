"""Builds Karada for the browser: `python start.py --site DIR`."""
