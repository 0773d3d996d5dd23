"""Game trees with hidden information, solved by the sequence form."""
