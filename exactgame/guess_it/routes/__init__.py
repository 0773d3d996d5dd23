"""Fast routes to the card game's values: fractions, proven bounds and residues."""
