"""games/slippery_lake.py in Storm's sound mode, to its default 1e-6: storm_lake.py SIDE HOLES."""

import sys
from pathlib import Path

import stormpy

MODEL = """
mdp
const int last = {side} - 1;
formula goal = r = last & c = last;
formula hole = r + c > 2 & r + c < 2 * last - 2
  & mod(mod(7919 * r * r + 104729 * c * c * c + r * c, 10007), 100) < {holes};
module lake
  r : [0..last] init 0;
  c : [0..last] init 0;
  {moves}
  [] goal | hole -> true;
endmodule
label "goal" = goal;
"""
STEPS = [
    "c' = max(c - 1, 0)",
    "r' = min(r + 1, last)",
    "c' = min(c + 1, last)",
    "r' = max(r - 1, 0)",
]


def main(side, holes):
    slips = (" + ".join(f"1/3 : ({STEPS[aim - k]})" for k in range(3)) for aim in range(4))
    moves = "\n  ".join(f"[] !goal & !hole -> {slip};" for slip in slips)
    Path("lake.prism").write_text(MODEL.format(side=side, holes=holes, moves=moves))
    program = stormpy.parse_prism_program("lake.prism")
    queries = stormpy.parse_properties('Pmax=? [F "goal"]', program)
    model, settings = stormpy.build_model(program, queries), stormpy.environments.sound()
    result = stormpy.model_checking(model, queries[0], environment=settings)
    print(result.get_value(model.initial_states[0]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
