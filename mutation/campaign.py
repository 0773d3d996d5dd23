"""A pytest plugin that takes the collected tests and tries them on each mutant."""

import json
import sys
from collections import Counter
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from forks import first_failure, in_fork, on_disk, passes, trace

SLOWEST_TEST = 2  # CPU seconds while traced; slower tests are not used
NOTICED = ("killed", "timed out")


class Journal(dict):
    """A dictionary that outlasts an interrupted run."""

    def __init__(self, path):
        path.touch()
        whole_lines = path.read_text().split("\n")[:-1]
        super().__init__(map(json.loads, whole_lines))
        path.write_text("".join(json.dumps(pair) + "\n" for pair in self.items()))
        self._path = path

    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        with self._path.open("a") as file:
            file.write(json.dumps([key, value]) + "\n")


@cache
def _digest(path):
    return sha256(Path(path).read_bytes()).hexdigest()[:12] if Path(path).exists() else None


class Campaign:
    def __init__(self, mutants, package, seconds, folder):
        self._mutants, self._package, self._seconds = mutants, package, seconds
        self._paths = {mutant.path for mutant in mutants}
        self._traces = Journal(folder / "traces.jsonl")
        self.results = Journal(folder / "results.jsonl")
        self.unused = {}  # test: why
        self.finished = False
        self._items, self._sound, self._kills = {}, {}, Counter()

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            return True  # some tests could not be collected
        for path in sorted(Path(self._package).rglob("[!_]*.py")):
            module = import_module(".".join(path.with_suffix("").parts))
            if Path(module.__file__) != path.resolve():
                raise RuntimeError(f"{module.__name__} was not imported from the copy")
        for item in session.items:
            self._trace(item)
        for count, mutant in enumerate(self._mutants, 1):
            if count % 100 == 0:
                print(f"mutant {count} of {len(self._mutants)}", file=sys.stderr)
            self._settle(mutant)
        self.finished = True
        return True

    def _trace(self, item):
        """Trace each test in its own process, so that no cache hides what it reaches."""
        own = item.nodeid.partition("::")[0]
        known = self._traces.get(item.nodeid)
        watched = {own} | self._paths
        if not known or any(_digest(p) != d for p, d in known["digests"].items() if p in watched):
            found = in_fork(partial(trace, item, self._package, SLOWEST_TEST), 4 * SLOWEST_TEST)
            known = {"problem": found, "lines": {}} if isinstance(found, str) else found
            known["digests"] = {path: _digest(path) for path in (own, *known["lines"])}
            self._traces[item.nodeid] = known
        if "problem" in known:
            self.unused[item.nodeid] = known["problem"]
        else:
            self._items[item.nodeid] = item

    def _settle(self, mutant):
        result = self.results.get(mutant.key, {"outcome": "unreached", "passed": []})
        if result["outcome"] not in NOTICED or result.get("by") in self.unused:
            reaching = self._reaching(mutant)
            tests = self._within_budget(reaching, result["passed"])
            if tests:
                outcome, killer = self._try(mutant, tests)
                passed = [*result["passed"], *map(self._version, tests)] if not killer else []
                result = {"outcome": outcome, "by": killer, "passed": passed}
            self.results[mutant.key] = result | {"reaching": len(reaching)}
        if result.get("by"):
            self._kills[mutant.path, result["by"]] += 1

    def _reaching(self, mutant):
        """The tests that reach the mutant, those with the most kills per second first."""

        def reaches(test):
            lines = self._traces[test]["lines"].get(mutant.path, ())
            return lines and (not mutant.statement or not set(mutant.statement).isdisjoint(lines))

        def cost(test):
            return self._traces[test]["seconds"] / (1 + 10 * self._kills[mutant.path, test])

        return sorted(filter(reaches, self._items), key=cost)

    def _within_budget(self, tests, passed):
        """One case of every test function comes before the second case of any."""
        seen, turn = Counter(), {}
        for test in tests:
            function = test.partition("[")[0]
            turn[test] = seen[function]
            seen[function] += 1
        chosen, spent = [], 0
        for test in sorted(tests, key=lambda test: turn[test] > 0):
            if spent < self._seconds:
                spent += self._traces[test]["seconds"]
                chosen.append(test)
        return [test for test in chosen if self._version(test) not in passed]

    def _version(self, test):
        return sha256(f"{test} {_digest(test.partition('::')[0])}".encode()).hexdigest()[:8]

    def _try(self, mutant, tests):
        """A kill counts only if the same test, run alone, fails with the mutant and not without."""
        outcome, killer = self._run(mutant, tests)
        if killer and killer != tests[0] and self._run(mutant, [killer])[0] == "survived":
            return "unsteady", None
        if killer and not self._passes_unmutated(killer):
            self.unused[killer] = "failed"
            del self._items[killer]
            others = [test for test in tests if test != killer]
            return self._try(mutant, others) if others else ("unreached", None)
        return outcome, killer

    def _run(self, mutant, tests):
        times = [self._traces[test]["seconds"] for test in tests]
        limited = [(self._items[test], 1 + 3 * t) for test, t in zip(tests, times, strict=True)]
        with on_disk(mutant):
            answer = in_fork(partial(first_failure, mutant, limited), 20 + 5 * sum(times))
        return (answer, None) if isinstance(answer, str) else answer

    def _passes_unmutated(self, test):
        if test not in self._sound:
            work = partial(passes, self._items[test], 2 * SLOWEST_TEST)
            self._sound[test] = in_fork(work, 10 * SLOWEST_TEST) is True
        return self._sound[test]
