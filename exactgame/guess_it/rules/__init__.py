"""The rules audit: the solver's strategy against a best response that knows only the rules."""
