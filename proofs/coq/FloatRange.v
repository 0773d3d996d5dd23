(* Binary64 follows the rounded reals of FloatStep.v, because nothing leaves the normal range.
   `moderate k r` is "r has size k" in 4-rounding.md. A product or quotient adds up the sizes of
   its operands, and a sum adds 53 to the larger one. *)

From Coq Require Import ZArith Reals Lia Lra.
From Flocq Require Import Core Plus_error BinarySingleNaN Binary Bits.
From ExactGame Require Import FloatSolver FloatStep.
Open Scope R_scope.

Definition moderate (k : Z) (r : R) : Prop :=
  r = 0 \/ bpow radix2 (- k) <= Rabs r <= bpow radix2 k.

Lemma moderate_wider j k r : moderate j r -> (j <= k)%Z -> moderate k r.
Proof.
  intros [zero | size] wider; [now left | right].
  pose proof (bpow_le radix2 j k wider). pose proof (bpow_le radix2 (- k) (- j) ltac:(lia)). lra.
Qed.

Lemma moderate_size k r : moderate k r -> Rabs r <= bpow radix2 k.
Proof. intros [-> | size]; [rewrite Rabs_R0; apply bpow_ge_0 | apply size]. Qed.

Lemma moderate_opp k r : moderate k r -> moderate k (- r).
Proof. unfold moderate. rewrite Rabs_Ropp. lra. Qed.

Lemma moderate_inv k r : moderate k r -> moderate k (/ r).
Proof.
  intros [-> | size]; [left; apply Rinv_0 | right]. pose proof (bpow_gt_0 radix2 (- k)).
  rewrite Rabs_inv. split.
  - rewrite bpow_opp. apply Rinv_le; lra.
  - rewrite <- (Z.opp_involutive k), bpow_opp. apply Rinv_le; lra.
Qed.

Lemma moderate_mul j k r s : moderate j r -> moderate k s -> moderate (j + k) (r * s).
Proof.
  intros [-> | Hr] [-> | Hs]; try (left; ring). right.
  rewrite Rabs_mult, Z.opp_add_distr, !bpow_plus.
  split; apply Rmult_le_compat; auto using bpow_ge_0, Rabs_pos; lra.
Qed.

Lemma moderate_is_multiple k r :
  format r -> moderate k r -> exists m, r = IZR m * bpow radix2 (- k - 53).
Proof.
  intros float [-> | [large _]]; [exists 0%Z; ring |].
  apply (ex_shift radix2 (FLT_exp (-1074) 53)); [assumption |].
  assert (- k + 1 <= mag radix2 r)%Z by (apply mag_ge_bpow; now rewrite Z.add_simpl_r).
  unfold cexp, FLT_exp. lia.
Qed.

Lemma moderate_add j k r s :
  format r -> format s -> moderate j r -> moderate k s -> moderate (Z.max j k + 53) (r + s).
Proof.
  intros Fr Fs Hr Hs. set (n := Z.max j k).
  apply (moderate_wider _ n) in Hr, Hs; try lia.
  destruct (moderate_is_multiple n r Fr Hr) as [a Ea], (moderate_is_multiple n s Fs Hs) as [b Eb].
  assert (sum : r + s = IZR (a + b) * bpow radix2 (- (n + 53)))
    by (rewrite plus_IZR, Ea, Eb, Z.opp_add_distr; unfold Z.sub; ring).
  destruct (Z.eq_dec (a + b) 0) as [zero | nonzero]; [left; rewrite sum, zero; ring |].
  right. split.
  - rewrite sum, Rabs_mult, <- abs_IZR, (Rabs_pos_eq (bpow _ _)) by apply bpow_ge_0.
    rewrite <- (Rmult_1_l (bpow _ _)) at 1. apply Rmult_le_compat_r, IZR_le; [apply bpow_ge_0 | lia].
  - apply moderate_size in Hr, Hs. pose proof (Rabs_triang r s). pose proof (bpow_ge_0 radix2 n).
    rewrite bpow_plus. simpl (bpow radix2 53). lra.
Qed.

Lemma moderate_rounded k r : (0 <= k <= 1022)%Z -> moderate k r -> moderate k (rounded r).
Proof.
  intros Hk [-> | size]; [left; apply round_0; auto with typeclass_instances | right].
  split; [apply abs_round_ge_generic | apply abs_round_le_generic];
    auto with typeclass_instances; try apply size; apply generic_format_FLT_bpow; easy || lia.
Qed.

(* Nothing went wrong on the way to w, which is the real r, of a size that k bounds. *)
Record holds (w : watched) (r : R) (k : Z) : Prop := {
  holds_no_exception : no_exception w;
  holds_finite : finite (number w);
  holds_real : real (number w) = r;
  holds_moderate : moderate k r;
  holds_exponent : (0 <= k)%Z
}.

Lemma real_format v : format (real v).
Proof. apply (generic_format_B2R 53 1024). Qed.

(* Flocq specifies each operation as "if the rounded result is below 2^1024 then ... else ...". *)
Lemma holds_result k r (ok overflow : Prop) w :
  moderate k r -> (0 <= k <= 1022)%Z ->
  (if Rlt_bool (Rabs (rounded r)) (bpow radix2 1024) then ok else overflow) ->
  (ok -> in_normal_range r -> no_exception w /\ finite (number w) /\ real (number w) = rounded r) ->
  holds w (rounded r) k.
Proof.
  intros size Hk specified meaning. pose proof (moderate_rounded k r Hk size) as rounded_size.
  rewrite Rlt_bool_true in specified.
  - destruct (meaning specified) as (? & ? & ?); [| now split].
    destruct (moderate_wider k 1022 r size) as [zero | normal]; [lia | now left | right].
    pose proof (bpow_le radix2 1022 1023 ltac:(lia)).
    change (- (1022))%Z with (-1022)%Z in normal. lra.
  - apply Rle_lt_trans with (bpow radix2 k); [now apply moderate_size | apply bpow_lt; lia].
Qed.

Section Operations.
  Variables (v w : watched) (r s : R) (j k : Z).
  Hypotheses (Hv : holds v r j) (Hw : holds w s k).

  Lemma holds_add :
    (Z.max j k + 53 <= 1022)%Z -> holds (add watched_ieee v w) (add rounding r s) (Z.max j k + 53).
  Proof.
    destruct Hv as [? Fv <- ? ?], Hw as [? Fw <- ? ?]. intro. eapply holds_result.
    - apply moderate_add; auto using real_format.
    - lia.
    - exact (Bplus_correct 53 1024 eq_refl eq_refl binop_nan_pl64 mode_NE _ _ Fv Fw).
    - intros (value & is_finite & _) normal. repeat split; eassumption.
  Qed.

  Lemma holds_sub :
    (Z.max j k + 53 <= 1022)%Z -> holds (sub watched_ieee v w) (sub rounding r s) (Z.max j k + 53).
  Proof.
    destruct Hv as [? Fv <- ? ?], Hw as [? Fw <- ? ?]. intro. eapply holds_result.
    - apply moderate_add; auto using real_format, generic_format_opp, moderate_opp.
    - lia.
    - exact (Bminus_correct 53 1024 eq_refl eq_refl binop_nan_pl64 mode_NE _ _ Fv Fw).
    - intros (value & is_finite & _) normal. repeat split; eassumption.
  Qed.

  Lemma holds_mul : (j + k <= 1022)%Z -> holds (mul watched_ieee v w) (mul rounding r s) (j + k).
  Proof.
    destruct Hv as [? Fv <- ? ?], Hw as [? Fw <- ? ?]. intro. eapply holds_result.
    - now apply moderate_mul.
    - lia.
    - exact (Bmult_correct 53 1024 eq_refl eq_refl binop_nan_pl64 mode_NE (number v) (number w)).
    - rewrite Fv, Fw. intros (value & is_finite & _) normal. repeat split; eassumption.
  Qed.

  Lemma holds_div :
    s <> 0 -> (j + k <= 1022)%Z -> holds (div watched_ieee v w) (div rounding r s) (j + k).
  Proof.
    destruct Hv as [? Fv <- ? ?], Hw as [? Fw <- ? ?]. intros nonzero ?. eapply holds_result.
    - apply moderate_mul; auto using moderate_inv.
    - lia.
    - exact (Bdiv_correct 53 1024 eq_refl eq_refl binop_nan_pl64 mode_NE
               (number v) (number w) nonzero).
    - rewrite Fv. intros (value & is_finite & _) normal. repeat split; eassumption.
  Qed.
End Operations.

Lemma holds_whole n : INR n <= 1000000 -> holds (whole watched_ieee n) (whole rounding n) 20.
Proof.
  intro small. cbn [rounding whole].
  assert (exact_value : rounded (INR n) = INR n) by (apply rounded_whole; lra).
  pose proof (binary_normalize_correct 53 1024 eq_refl eq_refl mode_NE (Z.of_nat n) 0 false)
    as specified.
  replace (F2R _) with (INR n) in specified by (rewrite INR_IZR_INZ; unfold F2R; simpl; ring).
  rewrite <- exact_value. eapply holds_result; [| lia | exact specified |].
  - destruct (Nat.eq_dec n 0) as [-> | nonzero]; [now left | right].
    assert (1 <= INR n) by (apply (le_INR 1); lia).
    rewrite Rabs_pos_eq by lra. simpl. lra.
  - intros (value & is_finite & _) _. repeat split; [| exact is_finite | exact value].
    exact (eq_trans value exact_value).
Qed.

(* Follow the formula, operation by operation. What remains is that no divisor is zero. *)
Local Ltac follow :=
  lazymatch goal with
  | |- holds (add _ _ _) _ _ => eapply holds_add; [follow | follow | easy]
  | |- holds (sub _ _ _) _ _ => eapply holds_sub; [follow | follow | easy]
  | |- holds (mul _ _ _) _ _ => eapply holds_mul; [follow | follow | easy]
  | |- holds (div _ _ _) _ _ => eapply holds_div; [follow | follow | assumption | easy]
  | |- _ => eassumption
  end.

Lemma holds_one : holds (whole watched_ieee 1) (whole rounding 1) 0.
Proof.
  destruct (holds_whole 1 ltac:(simpl; lra)). split; try easy. right. simpl. rewrite Rabs_R1. lra.
Qed.

Lemma holds_edge w y :
  holds w y 20 -> rounded (y + 1) <> 0 ->
  exists k, holds (float_edge watched_ieee w) (float_edge rounding y) k.
Proof. intros. pose proof holds_one. eexists. unfold float_edge. follow. Qed.

Lemma holds_step wA wB w A B y :
  holds wA A 21 -> holds wB B 21 -> holds w y 20 -> rounded (y + 1) <> 0 -> divisor A B y <> 0 ->
  exists k, holds (float_step watched_ieee wA wB w) (float_step rounding A B y) k.
Proof. intros. pose proof holds_one. eexists. unfold float_step. follow. Qed.

Lemma holds_narrower w r k : holds w r k -> / 2000000 <= r <= 2 -> holds w r 21.
Proof. intros [] size. split; try easy. right. rewrite Rabs_pos_eq by lra. simpl. lra. Qed.

(* A map that respects each operation respects the solver. *)
Lemma float_play_map {T U} (from : arithmetic T) (to : arithmetic U) (h : T -> U) :
  (forall n, h (whole from n) = whole to n) ->
  (forall v w, h (add from v w) = add to (h v) (h w)) ->
  (forall v w, h (sub from v w) = sub to (h v) (h w)) ->
  (forall v w, h (mul from v w) = mul to (h v) (h w)) ->
  (forall v w, h (div from v w) = div to (h v) (h w)) ->
  forall turns x y, h (float_play from turns x y) = float_play to turns x y.
Proof.
  intros Hwhole Hadd Hsub Hmul Hdiv.
  induction turns as [| later IH]; intros [| x] [| y]; cbn [float_play];
    unfold float_edge, float_step; now repeat rewrite ?Hwhole, ?Hadd, ?Hsub, ?Hmul, ?Hdiv, ?IH.
Qed.

Lemma watched_number turns x y :
  number (float_play watched_ieee turns x y) = float_play ieee turns x y.
Proof. now apply float_play_map. Qed.
