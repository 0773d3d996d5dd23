(* The induction of theorem 4, on the number of turns left. *)

From Coq Require Import QArith Qreals Reals Lia Lra.
From Flocq Require Import Core.
From ExactGame Require Import Game Algebra Induction FloatSolver FloatStep FloatRange.
Open Scope R_scope.

(** What theorems 1 and 2 say of f, carried over from the rationals to the reals. *)

Definition real_f (x y : nat) : R := Q2R (f x y).

Lemma real_cards n : Q2R (cards n) = INR n.
Proof. rewrite INR_IZR_INZ. unfold Q2R. simpl. field. Qed.

Lemma real_f_no_cards_opposite x : real_f x 0 = 1.
Proof. unfold real_f. rewrite f_no_cards_opposite. apply RMicromega.Q2R_1. Qed.

Lemma real_f_no_cards_in_hand y : real_f 0 y = 1 / (INR y + 1).
Proof.
  destruct (edge_equation y) as [_ E]. apply Qeq_eqR in E. pose proof (pos_INR y).
  rewrite Q2R_mult, Q2R_plus, real_cards, RMicromega.Q2R_1 in E.
  rewrite <- E at 1. unfold real_f. field. lra.
Qed.

Lemma real_f_range x y : INR y <= 1000000 -> / 1000001 <= real_f x y <= 1.
Proof.
  intro. split.
  - apply Rle_trans with (real_f 0 y); [| apply Qle_Rle, lower_bound].
    rewrite real_f_no_cards_in_hand. apply share_range. auto using pos_INR.
  - rewrite <- RMicromega.Q2R_1. apply Qle_Rle, f_range.
Qed.

Lemma real_diagonal x y : real_f x (S y) <= real_f (S x) y.
Proof. apply Qle_Rle, diagonal. Qed.

Lemma real_closed_form x y :
  real_f (S x) (S y) = real_F (INR (S y)) (real_f y (S x)) (real_f (S y) x).
Proof.
  pose proof (F_equation (cards (S y)) (f y (S x)) _ (cards_nonneg _) (f_positive (S y) x)) as E.
  rewrite <- closed_form in E. apply Qeq_eqR in E.
  repeat rewrite ?Q2R_mult, ?Q2R_plus, ?Q2R_minus in E. rewrite real_cards, RMicromega.Q2R_1 in E.
  pose proof (Qlt_Rlt _ _ (f_positive (S y) x)) as HB. rewrite RMicromega.Q2R_0 in HB.
  pose proof (pos_INR (S y)). unfold real_F, real_f. set (B := Q2R (f (S y) x)) in *.
  apply Rmult_eq_reg_r with (1 + (INR (S y) + 1) * B); [| nra].
  transitivity (1 + (INR (S y) + 1) * B - (1 + INR (S y) * Q2R (f y (S x))) * B); [lra |].
  field. split; nra.
Qed.

(** The induction *)

(* The watched binary64 number w came about without an exception, and is within e of the value. *)
Definition computes (w : watched) (value e : R) : Prop :=
  exists r k, holds w r k /\ within e r value.

Lemma computes_edge y :
  INR y <= 1000000 -> computes (float_edge watched_ieee (whole watched_ieee y)) (real_f 0 y) u.
Proof.
  intro small. pose proof (pos_INR y). pose proof (rounded_successor y small) as exact_sum.
  destruct (holds_edge _ _ (holds_whole y small)) as [k edge]; [cbn [whole rounding]; lra |].
  eexists _, k. split; [exact edge |].
  unfold float_edge. cbn [rounding whole add div INR]. rewrite exact_sum, real_f_no_cards_in_hand.
  apply rounding_error. pose proof (share_range (INR y)). lra.
Qed.

(* A state inherits the error E of its successors, and adds 64u of its own. *)
Lemma computes_step wA wB A B E y :
  1 <= INR y <= 1000000 -> / 1000001 <= A <= B -> B <= 1 -> E <= 64 * u * 2000000 ->
  computes wA A E -> computes wB B E ->
  computes (float_step watched_ieee wA wB (whole watched_ieee y)) (real_F (INR y) A B) (E + 64 * u).
Proof.
  intros Hy HA HB HE (Ac & kA & holds_A & EA) (Bc & kB & holds_B & EB).
  apply holds_narrower in holds_A, holds_B; try lra.
  pose proof (rounded_successor y (proj2 Hy)) as exact_sum.
  assert (share := share_range (INR y) ltac:(lra)).
  destruct (own_error (INR y) Ac Bc) as [nonzero own]; try lra.
  assert (inherited := inherited_error (INR y) A B Ac Bc E).
  destruct (holds_step _ _ _ _ _ _ holds_A holds_B (holds_whole y (proj2 Hy))) as [k step];
    cbn [whole rounding] in *; try lra.
  eexists _, k. split; [exact step | lra].
Qed.

Lemma computes_wider w value e e' : computes w value e -> e <= e' -> computes w value e'.
Proof. intros (r & k & ? & ?) ?. exists r, k. split; [assumption | lra]. Qed.

Lemma computes_one x : computes (whole watched_ieee 1) (real_f x 0) 0.
Proof. exists 1, 0%Z. split; [exact holds_one | rewrite real_f_no_cards_opposite; lra]. Qed.

Lemma computes_play turns x y :
  (x + y = turns)%nat -> INR x <= 1000000 -> INR y <= 1000000 ->
  computes (float_play watched_ieee turns x y) (real_f x y) (64 * u * INR turns).
Proof.
  revert x y. induction turns as [| later IH]; intros x y total Hx Hy.
  - replace y with 0%nat by lia. eapply computes_wider; [apply computes_one | simpl; lra].
  - pose proof (pos_INR later). rewrite S_INR. destruct y as [| y]; [| destruct x as [| x]].
    + eapply computes_wider; [apply computes_one | lra].
    + eapply computes_wider; [exact (computes_edge _ Hy) | lra].
    + pose proof (pos_INR y). pose proof (S_INR x). pose proof (S_INR y).
      pose proof (real_f_range y (S x) Hx). assert (B := real_f_range (S y) x ltac:(lra)).
      pose proof (real_diagonal y x).
      assert (INR later = INR x + INR (S y)) by (rewrite <- plus_INR; f_equal; lia).
      rewrite real_closed_form, Rmult_plus_distr_l, Rmult_1_r.
      apply computes_step; try lra; apply IH; lia || lra.
Qed.

Lemma computes_complement x y :
  INR x <= 1000000 -> INR y <= 1000000 ->
  computes (sub watched_ieee (whole watched_ieee 1) (float_play watched_ieee (x + y) x y))
    (1 - real_f x y) (64 * u * INR (x + y) + u).
Proof.
  intros Hx Hy. destruct (computes_play _ x y eq_refl Hx Hy) as (r & k & result & error).
  pose proof (real_f_range x y Hy). pose proof (plus_INR x y).
  apply holds_narrower in result; [| lra].
  eexists _, _. split; [now apply (holds_sub _ _ _ _ _ _ holds_one result) |].
  cbn [rounding whole sub INR]. assert (own := rounding_error (1 - r)). lra.
Qed.
