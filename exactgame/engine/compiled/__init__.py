"""The values of a large game, by machine code that is compiled from its formula."""
