"""Questions about a game that have an answer rather than a verdict."""
