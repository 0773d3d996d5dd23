"""The theorems about the card game, for every state: their steps and the checker of steps."""
