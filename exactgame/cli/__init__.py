"""The command line: parse arguments, call one library function, render its result."""
