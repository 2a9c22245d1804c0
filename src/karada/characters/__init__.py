"""Characters and teams, as the library and the campaign hold them."""
