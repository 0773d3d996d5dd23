(* Win chances that Coq computes from Rules.v, by playing out every deal and every move.

   Each pairs a plain strategy with an opponent who is a best response to it. A test reads these
   statements and compares each figure with what the Python audit finds for that strategy. *)

From Coq Require Import QArith List Bool.
From ExactGame Require Import Rules Strategy.
Import ListNotations.
Open Scope Q_scope.

Definition always (x y : nat) : Q := 1.
Definition never (x y : nat) : Q := 0.

(* The solver, with one of its two chances changed. *)
Definition never_bluffs := strategy never solver_calls.
Definition always_bluffs := strategy always solver_calls.
Definition always_calls := strategy solver_bluffs always.
Definition never_calls := strategy solver_bluffs never.

(* With both changed. *)
Definition honest_believer := strategy never always.
Definition honest_doubter := strategy never never.
Definition lying_believer := strategy always always.
Definition lying_doubter := strategy always never.

(* Guesses at once. *)
Definition guesser (n : nat) : player := fun hand past => uniform (map Guess (unseen n hand past)).

(* With one unnamed card each, passes by asking for the card that was just discarded. *)
Definition passer (n : nat) : player := fun hand past =>
  match past, held n hand past, unseen n hand past with
  | (c, true) :: _, [_], [_; _] => surely (Ask c)
  | _, _, _ => solver n hand past
  end.

Example solver_first_0_3 :
  first_wins 0 3 8 (solver 4) (guesser 4) = 1 # 4.
Proof. vm_compute. reflexivity. Qed.
Example solver_second_0_3 :
  second_wins 0 3 8 (guesser 4) (solver 4) = 3 # 4.
Proof. vm_compute. reflexivity. Qed.
Example solver_first_1_0 :
  first_wins 1 0 4 (solver 2) (guesser 2) = 1 # 1.
Proof. vm_compute. reflexivity. Qed.
Example guesser_first_1_1 :
  first_wins 1 1 6 (guesser 3) (solver 3) = 1 # 2.
Proof. vm_compute. reflexivity. Qed.
Example guesser_first_2_2 :
  first_wins 2 2 10 (guesser 5) (solver 5) = 1 # 3.
Proof. vm_compute. reflexivity. Qed.
Example solver_first_1_2 :
  first_wins 1 2 8 (solver 4) (passer 4) = 1 # 2.
Proof. vm_compute. reflexivity. Qed.
Example solver_second_2_1 :
  second_wins 2 1 8 (passer 4) (solver 4) = 1 # 3.
Proof. vm_compute. reflexivity. Qed.
Example solver_first_2_2 :
  first_wins 2 2 10 (solver 5) (honest_believer 5) = 5 # 9.
Proof. vm_compute. reflexivity. Qed.
Example solver_second_2_2 :
  second_wins 2 2 10 (lying_doubter 5) (solver 5) = 4 # 9.
Proof. vm_compute. reflexivity. Qed.
Example solver_first_2_3 :
  first_wins 2 3 12 (solver 6) (honest_doubter 6) = 23 # 45.
Proof. vm_compute. reflexivity. Qed.
Example never_bluffs_first_2_2 :
  first_wins 2 2 10 (never_bluffs 5) (honest_believer 5) = 2 # 9.
Proof. vm_compute. reflexivity. Qed.
Example never_bluffs_second_2_1 :
  second_wins 2 1 8 (lying_believer 4) (never_bluffs 4) = 1 # 6.
Proof. vm_compute. reflexivity. Qed.
Example always_bluffs_first_2_2 :
  first_wins 2 2 10 (always_bluffs 5) (lying_doubter 5) = 0 # 1.
Proof. vm_compute. reflexivity. Qed.
Example always_bluffs_second_1_2 :
  second_wins 1 2 8 (honest_doubter 4) (always_bluffs 4) = 1 # 6.
Proof. vm_compute. reflexivity. Qed.
Example always_calls_first_2_1 :
  first_wins 2 1 8 (always_calls 4) (lying_doubter 4) = 5 # 12.
Proof. vm_compute. reflexivity. Qed.
Example always_calls_first_2_2 :
  first_wins 2 2 10 (always_calls 5) (lying_doubter 5) = 2 # 9.
Proof. vm_compute. reflexivity. Qed.
Example never_calls_first_2_2 :
  first_wins 2 2 10 (never_calls 5) (honest_doubter 5) = 23 # 54.
Proof. vm_compute. reflexivity. Qed.
Example never_calls_second_2_2 :
  second_wins 2 2 10 (honest_believer 5) (never_calls 5) = 1 # 4.
Proof. vm_compute. reflexivity. Qed.
