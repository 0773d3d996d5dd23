(* The definitions: a 2x2 zero-sum game, its value, and the card game's f.
   Nothing in this file mentions the closed form. *)

From Coq Require Import QArith Qminmax Lqa Lia.
Open Scope Q_scope.

(* The matrix   a c   The row player maximises. She plays the top row with
                b d   probability p, and he the left column with probability q. *)
Record game := { a : Q; b : Q; c : Q; d : Q }.

Definition payoff (m : game) (p q : Q) : Q :=
  p * (q * a m + (1 - q) * c m) + (1 - p) * (q * b m + (1 - q) * d m).

Definition probability (p : Q) : Prop := 0 <= p <= 1.

Definition equilibrium (m : game) (p q : Q) : Prop :=
  probability p /\ probability q /\
  (forall p', probability p' -> payoff m p' q <= payoff m p q) /\
  (forall q', probability q' -> payoff m p q <= payoff m p q').

Definition is_value (m : game) (v : Q) : Prop :=
  exists p q, equilibrium m p q /\ payoff m p q == v.

(* An entry that is the largest of its column and the smallest of its row. *)
Definition has_saddle_point (m : game) : Prop :=
  b m <= a m <= c m \/ a m <= b m <= d m \/ d m <= c m <= a m \/ c m <= d m <= b m.

(* A solver for every 2x2 game, saddle point or not. *)
Definition value (m : game) : Q :=
  let maximin := Qmax (Qmin (a m) (c m)) (Qmin (b m) (d m)) in
  let minimax := Qmin (Qmax (a m) (b m)) (Qmax (c m) (d m)) in
  if Qlt_le_dec maximin minimax
  then (a m * d m - b m * c m) / (a m - c m + d m - b m)
  else maximin.

Definition cards (n : nat) : Q := inject_Z (Z.of_nat n).

(* Rows: ask honestly, bluff. Columns: call, doubt. *)
Definition stage (y A B : Q) : game :=
  let hit := y / (y + 1) * (1 - A) in
  {| a := hit; c := hit + 1 / (y + 1); b := 1; d := 1 - B |}.

(* Each turn uses up a card, so x + y turns are enough: see f_inner. *)
Fixpoint play (turns x y : nat) : Q :=
  match y, x, turns with
  | O, _, _ => 1
  | _, O, _ => 1 / (cards y + 1)
  | S y', S x', S later => Qred (value (stage (cards y) (play later y' x) (play later y x')))
  | _, _, O => 0
  end.

Definition f (x y : nat) : Q := play (x + y) x y.

(* The stage game of the state (x + 1, y + 1). *)
Definition stage_at (x y : nat) : game := stage (cards (S y)) (f y (S x)) (f (S y) x).

Lemma f_no_cards_opposite x : f x 0 = 1.
Proof. unfold f. destruct (x + 0)%nat; reflexivity. Qed.

Lemma f_no_cards_in_hand y : f 0 y == 1 / (cards y + 1).
Proof. destruct y; reflexivity. Qed.

Lemma f_inner x y : f (S x) (S y) == value (stage_at x y).
Proof.
  unfold stage_at, f.
  replace (y + S x)%nat with (x + S y)%nat by lia.
  replace (S y + x)%nat with (x + S y)%nat by lia.
  apply Qred_correct.
Qed.

(* A game has one value at most, so is_value pins f down without reference to the solver. *)
Lemma value_unique m v w : is_value m v -> is_value m w -> v == w.
Proof.
  intros (p & q & (Hp & Hq & row & column) & Hv) (p' & q' & (Hp' & Hq' & row' & column') & Hw).
  specialize (row p' Hp'). specialize (column q' Hq').
  specialize (row' p Hp). specialize (column' q Hq). lra.
Qed.
