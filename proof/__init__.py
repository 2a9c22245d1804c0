"""Tries to make Karada wrong: fuzzing and mutation testing. docs/performance.md has the commands."""
