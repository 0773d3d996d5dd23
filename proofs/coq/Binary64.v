(* Theorem 4. To know what it says, read this file, the solver and its arithmetic in FloatSolver.v,
   and f in Game.v. INR and Q2R turn a natural and a rational number into a real one. *)

From Coq Require Import Reals Lra.
From Flocq Require Import Core.
From ExactGame Require Import Game FloatSolver FloatRange FloatInduction.
Open Scope R_scope.

Theorem binary64_error (x y : nat) :
  INR x <= 10 ^ 6 -> INR y <= 10 ^ 6 ->
  let result := float_solver ieee x y in
  finite result /\ Rabs (real result - Q2R (f x y)) <= 64 * (INR x + INR y) / 2 ^ 53.
Proof.
  intros Hx Hy. unfold float_solver. rewrite <- watched_number.
  destruct (computes_play _ x y eq_refl) as (r & k & [_ is_finite value _ _] & error); try lra.
  split; [exact is_finite |]. rewrite plus_INR in error. unfold real_f in error.
  rewrite value. apply Rabs_le. lra.
Qed.

(* The contest has up to 1000 cards in each hand, and allows an error of 1e-9. *)
Theorem binary64_error_in_the_contest (x y : nat) :
  (x <= 1000)%nat -> (y <= 1000)%nat ->
  let result := float_solver ieee x y in
  finite result /\ Rabs (real result - Q2R (f x y)) < 1.5e-11.
Proof.
  intros Hx%le_INR Hy%le_INR. rewrite (INR_IZR_INZ 1000) in Hx, Hy. simpl in Hx, Hy.
  destruct (binary64_error x y); try split; assumption || lra.
Qed.

(* The contest also asks for 1 - f, which takes one more subtraction. *)
Theorem binary64_error_of_the_second_answer (x y : nat) :
  (x <= 1000)%nat -> (y <= 1000)%nat ->
  let result := sub ieee (whole ieee 1) (float_solver ieee x y) in
  finite result /\ Rabs (real result - (1 - Q2R (f x y))) < 1.5e-11.
Proof.
  intros Hx%le_INR Hy%le_INR. rewrite (INR_IZR_INZ 1000) in Hx, Hy. simpl in Hx, Hy.
  unfold float_solver. rewrite <- watched_number.
  destruct (computes_complement x y) as (r & k & [_ is_finite value _ _] & error); try lra.
  split; [exact is_finite |]. rewrite plus_INR in error. unfold real_f in error.
  rewrite <- value in error. apply Rabs_lt. cbn [number sub whole watched_ieee watch] in error. lra.
Qed.

(* No operation on the way to the result underflows, overflows or divides by zero. *)
Theorem binary64_no_exception (x y : nat) :
  INR x <= 10 ^ 6 -> INR y <= 10 ^ 6 ->
  let run := float_solver watched_ieee x y in
  number run = float_solver ieee x y /\ no_exception run.
Proof.
  intros Hx Hy. split; [apply watched_number |].
  destruct (computes_play _ x y eq_refl) as (r & k & [] & _); assumption || lra.
Qed.
