"""The questions that can be asked of the rules: one character, a party, a route, a chase, how far."""
