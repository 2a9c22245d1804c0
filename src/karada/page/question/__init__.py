"""The parts of the question form. Each takes its own values from what was sent, and writes them back."""
