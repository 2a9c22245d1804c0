"""The server: the page, the JSON API, and the routes that BCDice clients call."""
