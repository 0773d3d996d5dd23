#!/bin/sh
# Compile the Coq development in a temporary folder, and fail unless every result in Theorems.v
# is proven from nothing: no Admitted, no axiom, no check of the kernel switched off.
# Usage: check.sh [FOLDER], where FOLDER holds the .v files (default: coq/ beside this script).
set -eu

if ! command -v coqc >/dev/null; then
    echo "check.sh: coqc is not installed (on Debian: apt-get install coq)" >&2
    exit 2
fi

build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
trap 'exit 130' INT TERM
cp "${1:-$(dirname "$0")/coq}"/*.v "$build"
cd "$build"

# Print Assumptions, below, sees only what the results use; this also catches the rest.
if grep -nwE 'Admitted|admit|Abort|Axioms?|Parameters?|Conjectures?' ./*.v >&2; then
    echo "check.sh: the lines above leave something unproven" >&2
    exit 1
fi

for file in $(coqdep -Q . ExactGame -sort ./*.v); do
    coqc -q -Q . ExactGame "$file"
done

results=$(sed -nE 's/^(Theorem|Example) ([A-Za-z0-9_]+).*/\2/p' Theorems.v)
{
    echo "From ExactGame Require Import Theorems."
    for result in $results; do echo "Print Assumptions $result."; done
} >Assumptions.v
coqc -q -Q . ExactGame Assumptions.v >assumptions.txt

if grep -vx 'Closed under the global context' assumptions.txt >&2 || [ ! -s assumptions.txt ]; then
    echo "check.sh: Theorems.v must hold results, and they must assume nothing" >&2
    exit 1
fi
echo "Coq accepts $(grep -c . assumptions.txt) results, with nothing admitted and no axioms."
