"""Dice, schedules, and the two ways to read a schedule: rolled and solved. It knows no feat."""
