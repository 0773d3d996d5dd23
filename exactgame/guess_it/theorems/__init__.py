"""The theorems about the card game, as steps that `checkers.proof_step` accepts."""
