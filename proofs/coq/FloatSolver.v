(* The definitions for theorem 4: the float solver, line for line as in float_solver.py,
   and IEEE 754 binary64 for it to run on. Nothing in this file mentions f. *)

From Coq Require Import ZArith Reals.
From Flocq Require Import Core BinarySingleNaN Binary Bits.

Record arithmetic (T : Type) := {
  whole : nat -> T;
  add : T -> T -> T;
  sub : T -> T -> T;
  mul : T -> T -> T;
  div : T -> T -> T
}.
Arguments whole {T}. Arguments add {T}. Arguments sub {T}. Arguments mul {T}. Arguments div {T}.

Section Solver.
  Context {T : Type} (machine : arithmetic T).

  (* As in Python, * and / bind tighter than + and -, and all four group from the left. *)
  Local Infix "+" := (add machine).
  Local Infix "-" := (sub machine).
  Local Infix "*" := (mul machine).
  Local Infix "/" := (div machine).
  Local Notation "1" := (whole machine (S O)).

  Definition float_edge (y : T) : T := 1 / (y + 1).

  Definition float_step (A B y : T) : T :=
    let a := y / (y + 1) * (1 - A) in
    let b := 1 in
    let c := a + 1 / (y + 1) in
    let d := 1 - B in
    let p := (d - b) / (a - c + d - b) in
    p * a + (1 - p) * b.

  (* Each turn uses up a card, so x + y turns are enough, and the last case is never reached. *)
  Fixpoint float_play (turns x y : nat) : T :=
    match y, x, turns with
    | O, _, _ => 1
    | _, O, _ => float_edge (whole machine y)
    | S y', S x', S later =>
        float_step (float_play later y' x) (float_play later y x') (whole machine y)
    | _, _, O => whole machine O
    end.

  Definition float_solver (x y : nat) : T := float_play (Nat.add x y) x y.
End Solver.

(* Flocq's binary64, with its infinities, NaNs and subnormals. NE is "to nearest, ties to even". *)
Definition ieee : arithmetic binary64 := {|
  whole n := binary_normalize 53 1024 eq_refl eq_refl mode_NE (Z.of_nat n) 0 false;
  add := b64_plus mode_NE;
  sub := b64_minus mode_NE;
  mul := b64_mult mode_NE;
  div := b64_div mode_NE
|}.

Definition finite (v : binary64) : Prop := is_finite 53 1024 v = true.
Definition real (v : binary64) : R := B2R 53 1024 v.

(* An exact result like this neither underflows nor overflows when it is rounded. *)
Definition in_normal_range (r : R) : Prop :=
  (r = 0 \/ bpow radix2 (-1022) <= Rabs r <= bpow radix2 1023)%R.

(* The same machine, where each number carries the claim that nothing went wrong on the way to it:
   every exact result was in the normal range, and no divisor was zero. *)
Record watched := { number : binary64; no_exception : Prop }.

Definition watch operation (allowed : R -> R -> Prop) (v w : watched) : watched := {|
  number := operation (number v) (number w);
  no_exception := no_exception v /\ no_exception w /\ allowed (real (number v)) (real (number w))
|}.

Definition watched_ieee : arithmetic watched := {|
  whole n := {| number := whole ieee n; no_exception := real (whole ieee n) = INR n |};
  add := watch (add ieee) (fun r s => in_normal_range (r + s));
  sub := watch (sub ieee) (fun r s => in_normal_range (r - s));
  mul := watch (mul ieee) (fun r s => in_normal_range (r * s));
  div := watch (div ieee) (fun r s => s <> 0%R /\ in_normal_range (r / s))
|}.
