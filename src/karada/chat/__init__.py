"""One line in, one message out. Chat never reads or changes the campaign."""
