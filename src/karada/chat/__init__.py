"""One line in, one message out. Only a line that names a member is played in the campaign."""
