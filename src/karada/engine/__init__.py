"""Dice, courses, and the two ways to read a course: rolled and solved. It knows no feat and no book."""
