#!/bin/sh
# Compile the Coq development in a temporary folder, and fail unless every Theorem and Example is
# fully proven: nothing admitted, no check of the kernel switched off, no axiom but those below.
# Usage: check.sh [FOLDER [THEOREM...]], where FOLDER holds the .v files and each THEOREM must be
# among the results. Without arguments, it checks coq/ beside this script, with its main results.
set -eu
[ $# -gt 0 ] || set -- "$(dirname "$0")/coq" card_game_value nobody_does_better binary64_error \
    binary64_error_in_the_contest binary64_error_of_the_second_answer binary64_no_exception

# Results about floats, in Float*.v and Binary64*.v, may use the axioms on which the standard
# library builds the real numbers. All other results may use none.
real_number_axioms='Coq.Logic.Classical_Prop.classic
Coq.Logic.FunctionalExtensionality.functional_extensionality_dep
Coq.Reals.ClassicalDedekindReals.sig_forall_dec
Coq.Reals.ClassicalDedekindReals.sig_not_dec'
about_floats='^(Float|Binary64)'

fail() {
    echo "check.sh: $1" >&2
    exit 1
}

# Run the commands on standard input, with the modules that hold the given results loaded.
ask_coq() {
    {
        for module in $(printf '%s\n' "$@" | cut -d. -f1 | uniq); do
            echo "From ExactGame Require $module."
        done
        echo "Set Printing Width 100000."
        cat
    } >Query.v
    coqc -q -Q . ExactGame Query.v
}

# Print all that the given results assume, one to a line. One query for them all saves time.
assumptions() {
    {
        echo "Definition results :="
        printf 'let _ := @ExactGame.%s in\n' "$@"
        echo "tt. Print Assumptions results."
    } | ask_coq "$@" >answer.txt
    sed -E '/^(Closed under the global context|Axioms:| .*|)$/d; s/ : .*//' answer.txt
}

if ! command -v coqc >/dev/null; then
    echo "check.sh: coqc is not installed (on Debian: apt-get install coq libcoq-flocq)" >&2
    exit 2
fi

build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
trap 'exit 130' INT TERM
cp "$1"/*.v "$build"
shift
cd "$build"

# Print Assumptions sees only what the results use; this also catches the rest.
if grep -nwE 'Admitted|admit|Abort|Axioms?|Parameters?|Conjectures?' ./*.v >&2; then
    fail "the lines above leave something unproven"
fi

# Each result as Module.name.
results=$(grep -HoE "^ *(Theorem|Example) +[A-Za-z0-9_']+" -- *.v | sed -E 's/v:.* //')
[ -n "$results" ] || fail "the files must hold results"
for theorem in "$@"; do
    echo "$results" | grep -q "\.$theorem\$" || fail "the theorem $theorem is missing"
done

for file in $(coqdep -Q . ExactGame -sort ./*.v); do
    coqc -q -Q . ExactGame "$file"
done

exact=$(echo "$results" | grep -vE "$about_floats" || true)
if [ -n "$exact" ]; then
    assumptions $exact >assumed.txt
    if grep . assumed.txt >&2; then
        fail "results that are not about floats must assume nothing, but they assume the above"
    fi
    echo "Coq accepts $(echo "$exact" | grep -c .) results, with nothing admitted and no axioms."
fi

floats=$(echo "$results" | grep -E "$about_floats" || true)
if [ -n "$floats" ]; then
    assumptions $floats >assumed.txt
    # A line with a space is not an axiom's name: it reports a kernel check that was switched off.
    if grep ' ' assumed.txt >&2; then
        fail "results about floats may not assume the above"
    fi
    # Coq prints short names, which any file could imitate, so compare the full ones.
    sed 's/.*/Locate Term &./' assumed.txt | ask_coq $floats >located.txt
    awk '/^[^ ]/ { print $2 }' located.txt | sort -u >axioms.txt
    if grep -vxF "$real_number_axioms" axioms.txt >&2; then
        fail "results about floats may not assume the above"
    fi
    echo "Coq accepts $(echo "$floats" | grep -c .) results about floats, with nothing admitted" \
        "and $(wc -l <axioms.txt) of the standard library's axioms."
    sed 's/^/  /' axioms.txt
fi
