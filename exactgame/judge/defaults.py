"""Settings that the command line shows in its help, without loading the judge."""

DEFAULT_TIMEOUT = 10
ANSWER_SUFFIXES = {"oj": ".out", "kattis": ".ans"}  # by layout
ANSWER_FORMS = ("pair", "value")
