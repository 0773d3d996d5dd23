"""Fast routes to the card game's values: fractions while they fit, and proven bounds after."""
