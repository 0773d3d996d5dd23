"""The card game of Codeforces 98E: its definition and its fast paths."""
