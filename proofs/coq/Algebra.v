(* The closed form, and the algebra of one state. No induction happens here. *)

From Coq Require Import QArith Qminmax Lqa Morphisms.
From ExactGame Require Import Game.
Open Scope Q_scope.

Definition F (y A B : Q) : Q := 1 - (1 + y * A) / (y + 1 + 1 / B).
Definition bluff (y B : Q) : Q := 1 / (1 + (y + 1) * B).
Definition call (y A B : Q) : Q := 1 - (1 + y * A) / (1 + (y + 1) * B).

#[export] Instance F_proper : Proper (Qeq ==> Qeq ==> Qeq ==> Qeq) F.
Proof. unfold F. solve_proper. Qed.

(* Each quotient is handled through the polynomial equation that it satisfies. *)

Lemma reciprocal t : 0 < t -> 0 < 1 / t /\ 1 / t * t == 1.
Proof. intro. assert (1 / t * t == 1) by (field; lra). split; nra. Qed.

Lemma F_equation y A B :
  0 <= y -> 0 < B -> (1 - F y A B) * (1 + (y + 1) * B) == (1 + y * A) * B.
Proof. intros. unfold F. field. split; nra. Qed.

Lemma F_at_most y A B t :
  0 <= y -> 0 < B -> (1 - t) * (1 + (y + 1) * B) <= (1 + y * A) * B -> F y A B <= t.
Proof.
  intros Hy HB. rewrite <- (F_equation y A B Hy HB), Qmult_le_r by nra. lra.
Qed.

Lemma F_at_least y A B t :
  0 <= y -> 0 < B -> (1 + y * A) * B <= (1 - t) * (1 + (y + 1) * B) -> t <= F y A B.
Proof.
  intros Hy HB. rewrite <- (F_equation y A B Hy HB), Qmult_le_r by nra. lra.
Qed.

Lemma F_range y A B : 0 <= y -> 0 < A <= 1 -> 0 < B -> 0 < F y A B < 1.
Proof.
  intros Hy HA HB. pose proof (F_equation y A B Hy HB).
  assert (0 <= y * A <= y) by nra. assert (0 < (1 + y * A) * B <= (y + 1) * B) by nra. nra.
Qed.

Lemma F_falls y P A Q B : 0 <= y -> 0 < P <= A -> 0 < Q <= B -> F y A B <= F y P Q.
Proof.
  intros Hy HP HQ. apply F_at_most; try lra.
  pose proof (F_equation y P Q Hy (proj1 HQ)) as E. set (g := 1 - F y P Q) in *.
  assert (0 <= y * P <= y * A) by nra. assert (0 < (y + 1) * Q) by nra.
  assert (0 < g) by nra. assert (g * (y + 1) <= 1 + y * P) by nra. nra.
Qed.

Lemma F_diagonal y P A B : 0 <= y -> 0 < P <= A -> A <= B -> F (y + 1) A B <= F y P A.
Proof.
  intros Hy HP HB.
  apply Qle_trans with (F (y + 1) A A); [apply F_falls; lra |].
  apply Qle_trans with (F y A A); [| apply F_falls; lra].
  apply F_at_most; try lra.
  assert (E := F_equation y A A Hy ltac:(lra)). set (g := 1 - F y A A) in *.
  assert (0 <= y * A) by nra. assert (g <= A) by nra. nra.
Qed.

Lemma F_average y A B t : 0 <= y -> 0 < B -> F y A B <= t -> 1 - A <= t -> F (y + 1) A B <= t.
Proof.
  intros Hy HB HF HA. apply F_at_most; try lra.
  pose proof (F_equation y A B Hy HB). assert (0 < (y + 1) * B) by nra. nra.
Qed.

Lemma F_upper_bound x y A B :
  0 < x -> 0 <= y -> 1 / (x + 1) <= A -> 1 / x <= B -> F y A B <= x / (x + 1).
Proof.
  intros Hx Hy HA HB. destruct (reciprocal x Hx), (reciprocal (x + 1)); try lra.
  apply Qle_trans with (F y (1 / (x + 1)) (1 / x)); [apply F_falls; lra |].
  apply Qle_lteq. right. unfold F. field. lra.
Qed.

Lemma F_at_least_simple y A B t :
  0 <= y -> 0 < A -> 0 < B <= 1 -> 1 + y * A <= (1 - t) * (y + 2) -> t <= F y A B.
Proof.
  intros. apply Qle_trans with (F y A 1); [apply F_at_least | apply F_falls]; lra.
Qed.

(* Against an indifferent opponent, every payoff factors like this. *)
Lemma only_equilibrium m v k p0 q0 :
  0 < k -> 0 < p0 < 1 -> 0 < q0 < 1 ->
  (forall p q, payoff m p q == v - k * ((p - p0) * (q - q0))) ->
  forall p q, equilibrium m p q <-> p == p0 /\ q == q0.
Proof.
  intros Hk Hp0 Hq0 U p q. unfold equilibrium, probability. split.
  - intros (_ & _ & row & column).
    assert (R0 := row 0 ltac:(lra)). assert (R1 := row 1 ltac:(lra)).
    assert (C0 := column 0 ltac:(lra)). assert (C1 := column 1 ltac:(lra)).
    assert (R := row p0 ltac:(lra)). assert (C := column q0 ltac:(lra)).
    rewrite !U in *. clear U row column.
    assert (Z : k * ((p - p0) * (q - q0)) == 0) by lra. rewrite Z in *. clear R C Z.
    assert (k * (p - p0) == 0) by nra. assert (k * (q - q0) == 0) by nra. split; nra.
  - intros [Hp Hq]. repeat split; try lra; intros; rewrite !U, ?Hp, ?Hq; lra.
Qed.

Section OneState.
  Variables y A B : Q.
  Hypothesis (Hy : 1 <= y) (HA : 0 < A) (HAB : A <= B).
  Let m := stage y A B.

  Lemma entries_in_order : a m < b m /\ a m < c m /\ d m < b m /\ d m < c m.
  Proof.
    destruct (reciprocal (y + 1)) as [Hr E]; [lra |].
    assert (Hit : y / (y + 1) == 1 - 1 / (y + 1)) by (field; lra).
    cbn [m stage a b c d]. rewrite Hit. set (r := 1 / (y + 1)) in *.
    assert (r < 1) by nra. repeat split; nra.
  Qed.

  Lemma stage_has_no_saddle_point : ~ has_saddle_point m.
  Proof. pose proof entries_in_order. unfold has_saddle_point. lra. Qed.

  Lemma stage_value : value m == F y A B.
  Proof.
    destruct entries_in_order as (ab & ac & db & dc). unfold value.
    destruct Qlt_le_dec as [_ | saddle].
    - cbn [m stage a b c d]. unfold F. field. repeat split; nra.
    - exfalso. revert saddle.
      rewrite (Q.min_l (a m)), (Q.min_r (b m)), (Q.max_r (a m) (b m)), (Q.max_l (c m)) by lra.
      apply Qlt_not_le, Q.max_lub_lt; apply Q.min_glb_lt; assumption.
  Qed.

  Lemma fully_mixed : 0 < bluff y B < 1 /\ 0 < call y A B < 1.
  Proof.
    assert (0 < y * A < (y + 1) * B) by nra.
    assert (bluff y B * (1 + (y + 1) * B) == 1) by (unfold bluff; field; lra).
    assert ((1 - call y A B) * (1 + (y + 1) * B) == 1 + y * A) by (unfold call; field; lra).
    repeat split; nra.
  Qed.

  Lemma indifference p q :
    payoff m p q == F y A B - (B + 1 / (y + 1)) * ((p - (1 - bluff y B)) * (q - call y A B)).
  Proof. unfold payoff, F, bluff, call. cbn [m stage a b c d]. field. repeat split; nra. Qed.

  Lemma stage_equilibrium p q : equilibrium m p q <-> p == 1 - bluff y B /\ q == call y A B.
  Proof.
    pose proof fully_mixed. destruct (reciprocal (y + 1)); [lra |].
    apply (only_equilibrium m (F y A B) (B + 1 / (y + 1))); try lra. exact indifference.
  Qed.

  Lemma stage_is_value v : v == F y A B -> is_value m v.
  Proof.
    intro. exists (1 - bluff y B), (call y A B). split.
    - apply stage_equilibrium. split; reflexivity.
    - rewrite indifference. lra.
  Qed.
End OneState.
