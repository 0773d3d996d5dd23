"""The fewest steps to 0. A step the wrong way could go round for ever, but is strictly worse."""


def stage(f, place, length=1000):
    return 1 + min(f(place - 1), f(min(place + 1, length))) if 0 < place <= length else 0


def closed_form(f, place, length=1000):
    return place if place <= length else 0
