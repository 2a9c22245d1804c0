"""The server: the page over HTTP, the JSON API, and the routes that BCDice clients call."""
