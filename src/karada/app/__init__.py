"""What every front end does: choose characters, play, record."""
