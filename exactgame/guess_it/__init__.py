"""All of the card game: its definition, fast routes, float solver, theorems and audit."""
