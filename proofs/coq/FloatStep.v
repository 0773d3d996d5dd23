(* The error of one state, over the reals: each operation is exact, and then rounded to 53 bits.
   The names w1 to w15 are those of 4-rounding.md. *)

From Coq Require Import ZArith Reals Lia Lra Psatz.
From Flocq Require Import Core.
From ExactGame Require Import FloatSolver.
Open Scope R_scope.

Notation format := (generic_format radix2 (FLT_exp (-1074) 53)).
Definition rounded : R -> R := round radix2 (FLT_exp (-1074) 53) ZnearestE.

#[export] Instance precision_is_positive : Prec_gt_0 53 := eq_refl.

Definition rounding : arithmetic R := {|
  whole := INR;
  add r s := rounded (r + s);
  sub r s := rounded (r - s);
  mul r s := rounded (r * s);
  div r s := rounded (r / s)
|}.

Notation u := (/ 9007199254740992).
Notation within e r s := (- e <= r - s <= e).

(* Below 2 in size, neighbouring floats are at most 2u apart. *)
Lemma rounding_error r : -2 < r < 2 -> within u (rounded r) r.
Proof.
  intro small. apply Rabs_le_inv. destruct (Req_dec r 0) as [-> | nonzero].
  - unfold rounded. rewrite round_0, Rminus_0_r, Rabs_R0 by auto with typeclass_instances. lra.
  - eapply Rle_trans; [apply error_le_half_ulp; auto with typeclass_instances |].
    assert (mag radix2 r <= 1)%Z by (apply mag_le_bpow; [| apply Rabs_lt]; assumption).
    replace u with (/ 2 * bpow radix2 (-52)) by (simpl; lra).
    rewrite ulp_neq_0 by assumption. apply Rmult_le_compat_l, bpow_le; [lra |].
    unfold cexp, FLT_exp. lia.
Qed.

Lemma rounded_whole n : INR n <= 1000001 -> rounded (INR n) = INR n.
Proof.
  rewrite INR_IZR_INZ. intros small%le_IZR. apply round_generic; [auto with typeclass_instances |].
  apply generic_format_FLT. exists (Float radix2 (Z.of_nat n) 0).
  - unfold F2R. simpl. ring.
  - change (Z.abs (Z.of_nat n) < 2 ^ 53)%Z. lia.
  - easy.
Qed.

Lemma rounded_successor n : INR n <= 1000000 -> rounded (INR n + 1) = INR n + 1.
Proof. intro. rewrite <- S_INR. apply rounded_whole. rewrite S_INR. lra. Qed.

Lemma share_range y : 0 <= y <= 1000000 -> / 1000001 <= 1 / (y + 1) <= 1.
Proof. intro. assert (1 / (y + 1) * (y + 1) = 1) by (field; lra). split; nra. Qed.

(* The closed form F of Algebra.v, over the reals. *)
Definition real_F (y A B : R) : R := 1 - (1 + y * A) / (y + 1 + 1 / B).

Lemma inherited_error y A B Ac Bc E :
  0 <= y -> 0 < A <= B -> 0 < Bc -> within E Ac A -> within E Bc B ->
  within E (real_F y Ac Bc) (real_F y A B).
Proof.
  intros Hy HA HBc EA EB.
  assert (0 <= y * A <= y * B) by nra. assert (0 <= y * Bc) by nra.
  set (k := (1 + y * A) / (1 + (y + 1) * B)). set (t := 1 / (1 + (y + 1) * Bc)).
  assert (k * (1 + (y + 1) * B) = 1 + y * A) by (unfold k; field; lra).
  assert (t * (1 + (y + 1) * Bc) = 1) by (unfold t; field; lra).
  replace (real_F y Ac Bc - real_F y A B) with (y * Bc * t * (A - Ac) + k * t * (B - Bc))
    by (unfold real_F, k, t; field; lra).
  assert (0 <= k <= 1) by (split; nra). assert (0 < t) by nra.
  assert (weights : 0 <= y * Bc * t /\ 0 <= k * t /\ y * Bc * t + k * t <= 1)
    by (repeat split; nra).
  revert weights. generalize (y * Bc * t) (k * t). clear - EA EB. intros. split; nra.
Qed.

Lemma product_error r s r' s' e e' :
  -5 / 4 <= r <= 5 / 4 -> -1 <= s' <= 1 -> within e r r' -> within e' s s' ->
  within (e + 5 / 4 * e') (r * s) (r' * s').
Proof.
  intros Hr Hs' Er Es. replace (r * s - r' * s') with (r * (s - s') + s' * (r - r')) by ring.
  revert Er Es. generalize (s - s') (r - r'). intros ds dr Er Es.
  assert (- (5 / 4 * e') <= r * ds <= 5 / 4 * e') by (destruct (Rle_dec 0 ds); split; nra).
  assert (- e <= s' * dr <= e) by (destruct (Rle_dec 0 dr); split; nra). lra.
Qed.

(* The divisor S can be as small as 1e-6, so it is the quotient's error times S that is small. *)
Lemma quotient_error w7 w10 B S :
  0 < B -> B + / 1000001 <= S <= 2 -> within (3 * u) w7 (- B) -> within (17 * u) w10 (- S) ->
  let w11 := rounded (w7 / w10) in -1 / 8 <= w11 <= 9 / 8 /\ within (22 * u) (w11 * S) B.
Proof.
  intros HB HS E7 E10 w11. set (p := w7 / w10) in *.
  assert (p * w10 = w7) by (unfold p; field; lra).
  assert (-1 / 16 <= p <= 1) by (split; nra).
  assert (E11 : within u w11 p) by (apply rounding_error; lra).
  assert (within (17 * u) (p * S) (p * - w10)) by (split; nra).
  assert (within (2 * u) (w11 * S) (p * S)) by (clear - HB HS E11; split; nra). lra.
Qed.

(* Name the rounding of r as w, and keep only that w is within e of the target. *)
Local Ltac estimate w r target e :=
  assert (within e (rounded r) target)
    by (assert (within u (rounded r) r) by (apply rounding_error; lra); lra);
  set (w := rounded r) in *; clearbody w.

(* w10, the one divisor that is not a whole number. *)
Definition divisor (A B y : R) : R :=
  let a := rounded (rounded (y / rounded (y + 1)) * rounded (1 - A)) in
  let c := rounded (a + rounded (1 / rounded (y + 1))) in
  rounded (rounded (rounded (a - c) + rounded (1 - B)) - 1).

Lemma own_error y A B :
  1 <= y <= 1000000 -> rounded (y + 1) = y + 1 ->
  0 < A <= 5 / 4 -> 0 < B <= 5 / 4 -> A <= B + 1 / (y + 1) ->
  divisor A B y <> 0 /\ within (64 * u) (float_step rounding A B y) (real_F y A B).
Proof.
  intros Hy exact_sum HA HB order. unfold divisor, float_step.
  cbn [rounding whole add sub mul div INR].
  rewrite exact_sum. clear exact_sum.
  assert (Hr := share_range y ltac:(lra)).
  replace (y / (y + 1)) with (1 - 1 / (y + 1)) by (field; lra).
  replace (real_F y A B) with (1 - B / (B + 1 / (y + 1)) * (1 - (1 - 1 / (y + 1)) * (1 - A)))
    by (unfold real_F; field; repeat split; nra).
  assert (1 / (y + 1) <= 1 / 2) by (assert (1 / (y + 1) * (y + 1) = 1) by (field; lra); nra).
  set (r := 1 / (y + 1)) in *. clearbody r. clear y Hy.
  set (a := (1 - r) * (1 - A)).
  assert (Ha : -1 / 4 <= a <= 1 /\ 1 - a <= 2 * (B + r)) by (unfold a; repeat split; nra).
  estimate w1 (1 - r) (1 - r) (1 * u).
  estimate w2 (1 - A) (1 - A) (1 * u).
  assert (within (u + 5 / 4 * u) (w1 * w2) a) by (apply product_error; lra). clearbody a.
  estimate w3 (w1 * w2) a (4 * u).
  estimate w4 r r (1 * u).
  estimate w5 (w3 + w4) (a + r) (7 * u).
  estimate w6 (1 - B) (1 - B) (1 * u).
  estimate w7 (w6 - 1) (- B) (3 * u).
  estimate w8 (w3 - w5) (- r) (12 * u).
  estimate w9 (w8 + w6) (1 - (B + r)) (15 * u).
  estimate w10 (w9 - 1) (- (B + r)) (17 * u).
  split; [lra |].
  destruct (quotient_error w7 w10 B (B + r)) as [H11 E11]; try lra.
  set (w11 := rounded (w7 / w10)) in *. clearbody w11.
  assert (-1 / 2 <= w11 * a <= 9 / 8 /\ -1 <= w11 * a - w11 + 1 / 2 <= 1)
    by (clear - H11 Ha; repeat split; nra).
  assert (within (0 + 5 / 4 * (4 * u)) (w11 * w3) (w11 * a)) by (apply product_error; lra).
  estimate w12 (w11 * w3) (w11 * a) (6 * u).
  estimate w13 (1 - w11) (1 - w11) (2 * u).
  estimate w14 (w13 * 1) (1 - w11) (4 * u).
  estimate w15 (w12 + w14) (w11 * a + 1 - w11) (12 * u).
  (* The error of w11 counts only times 1 - a, which is at most twice the divisor. *)
  set (k := (1 - a) / (B + r)).
  assert (Hk : k * (B + r) = 1 - a) by (unfold k; field; lra).
  assert (k_range : 0 <= k <= 2) by (clear - Hk Ha HB Hr; split; nra).
  assert (within (44 * u) (w11 * (1 - a)) (B / (B + r) * (1 - a))); [| lra].
  replace (w11 * (1 - a) - B / (B + r) * (1 - a)) with ((w11 * (B + r) - B) * k)
    by (unfold k; field; lra).
  revert E11. generalize (w11 * (B + r) - B). clear - k_range. intros. split; nra.
Qed.
