"""Solitaire Pig as a decision process, in Storm's exact mode: storm_solitaire_pig.py GOAL."""

import sys
from pathlib import Path

import stormpy

MODEL = """
mdp
const int goal = {goal};
formula done = score + stake >= goal;
module pig
  score : [0..goal] init 0;
  stake : [0..goal + 5] init 0;
  [roll] !done -> 1/6 : (stake' = 0) + {faces};
  [hold] !done & stake > 0 -> (score' = score + stake) & (stake' = 0);
  [stop] done -> true;
endmodule
label "done" = done;
rewards "turns"
  [roll] stake = 0 : 1;
endrewards
"""


def main(goal):
    faces = " + ".join(f"1/6 : (stake' = stake + {face})" for face in range(2, 7))
    Path("pig.prism").write_text(MODEL.format(goal=goal, faces=faces))
    program = stormpy.parse_prism_program("pig.prism")
    queries = stormpy.parse_properties('Rmin=? [F "done"]', program)
    model = stormpy.build_model[stormpy.Rational](program, queries)
    print(stormpy.model_checking(model, queries[0]).get_value(model.initial_states[0]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
