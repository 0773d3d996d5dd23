"""The theorems about the card game, for every state, as steps that `checkers.proof_step` accepts."""
