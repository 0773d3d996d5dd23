"""Plant one small fault at a time in a copy of the code, and list those that no test notices.

Run it from the top of the checkout. It resumes where it stopped; remove --state to start afresh.
"""

import argparse
import compileall
import difflib
import os
import random
import shutil
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory

import pytest
from campaign import NOTICED, Campaign
from hypothesis import Phase, settings
from mutants import DANGEROUS, mutants_of

DECIDING = [
    "exactgame/checkers",
    "exactgame/numbers/tolerance.py",
    "exactgame/judge",
    "exactgame/rules",
    "exactgame/formulas",
    "exactgame/equations",
    "exactgame/engine",
]


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", default=DECIDING, help="files or folders of one package")
    add("--tests", nargs="+", default=["tests"], metavar="PATH", help="the tests to use")
    add("--seconds", type=float, default=2, help="the test time for one mutant (default 2)")
    add("--sample", type=int, metavar="N", help="try a seeded sample of N mutants")
    add("--state", type=Path, default="build/mutation", help="the folder for results so far")
    return parser.parse_args()


def chosen_mutants(paths, sample):
    mutants = {}
    for path in map(Path, paths):
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            name = os.path.relpath(file)
            if name.startswith(os.pardir):
                sys.exit(f"{file} is outside the current folder")
            if DANGEROUS.search(file.read_text(encoding="utf-8")):
                print(f"left out, as it signals processes or removes files: {name}")
            else:
                mutants |= {mutant.key: mutant for mutant in mutants_of(name)}
    keys = set(random.Random(0).sample(list(mutants), min(sample or len(mutants), len(mutants))))
    return [mutant for key, mutant in mutants.items() if key in keys]


def run_in_copy(campaign, package, tests):
    with TemporaryDirectory(prefix="mutation-") as scratch:
        copy = Path(scratch).resolve() / "copy"
        shutil.copytree(".", copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "build"))
        # By its time stamp, a mutant written within the same second would pass for the original.
        mode = PycInvalidationMode.CHECKED_HASH
        compileall.compile_dir(copy / package, quiet=1, invalidation_mode=mode)
        os.environ |= {"PYTHONPATH": str(copy), "OPENBLAS_NUM_THREADS": "1"}
        sys.path.insert(0, str(copy))
        settings.register_profile("default", phases=[Phase.explicit, Phase.generate])
        options = ["-qq", "--tb=line", "--assert=plain", "--capture=sys", "-pno:cacheprovider"]
        with chdir(copy):
            pytest.main([*options, f"--basetemp={scratch}/tests", *tests], plugins=[campaign])


def report(mutants, campaign):
    for test, why in campaign.unused.items():
        if why != "timed out":
            print(f"not used, as it {why} without a mutant: {test}")
    totals = Counter()
    for mutant in mutants:
        result = campaign.results[mutant.key]
        totals[result["outcome"]] += 1
        if result["outcome"] not in NOTICED:
            tried = f"{min(len(result['passed']), result['reaching'])} of {result['reaching']}"
            print(f"\n{mutant.path}:{mutant.line}: {result['outcome']} ({tried} tests)")
            before, after = mutant.original.splitlines(), mutant.source.splitlines()
            diff = list(difflib.unified_diff(before, after, n=0))
            print(*(line for line in diff[2:] if not line.startswith("@@")), sep="\n")
    slow = list(campaign.unused.values()).count("timed out")
    print(f"\n{slow} tests were too slow to use")
    print(f"{len(mutants)} mutants:", ", ".join(f"{n} {what}" for what, n in totals.most_common()))


def main():
    options = arguments()
    mutants = chosen_mutants(options.paths, options.sample)
    if not mutants:
        sys.exit("there is nothing to mutate")
    package = Path(mutants[0].path).parts[0]
    options.state.mkdir(parents=True, exist_ok=True)
    campaign = Campaign(mutants, package, options.seconds, options.state.resolve())
    run_in_copy(campaign, package, options.tests)
    if not campaign.finished:
        sys.exit("the run did not finish, so there are no totals")
    report(mutants, campaign)


if __name__ == "__main__":
    main()
