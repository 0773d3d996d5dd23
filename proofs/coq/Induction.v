(* The inductions on the diagonal x + y. *)

From Coq Require Import QArith Lqa Lia Wf_nat.
From ExactGame Require Import Game Algebra.
Open Scope Q_scope.

Lemma cards_0 : cards 0 == 0.
Proof. reflexivity. Qed.

Lemma cards_S n : cards (S n) == cards n + 1.
Proof. unfold cards. rewrite Nat2Z.inj_succ, <- Z.add_1_r, inject_Z_plus. reflexivity. Qed.

Lemma cards_nonneg n : 0 <= cards n.
Proof. induction n; rewrite ?cards_S, ?cards_0; lra. Qed.

Lemma cards_positive n : 1 <= cards (S n).
Proof. rewrite cards_S. pose proof (cards_nonneg n). lra. Qed.

#[export] Hint Resolve cards_nonneg cards_positive : core.

Lemma by_diagonals (P : nat -> nat -> Prop) :
  (forall x y, (forall i j, (i + j < x + y)%nat -> P i j) -> P x y) -> forall x y, P x y.
Proof.
  intros step x y. remember (x + y)%nat as n eqn:E. revert x y E.
  induction n as [n IH] using lt_wf_ind. intros x y ->.
  apply step. intros i j less. now apply (IH _ less).
Qed.

Lemma edge_equation y : 0 < f 0 y /\ f 0 y * (cards y + 1) == 1.
Proof. rewrite f_no_cards_in_hand. apply reciprocal. pose proof (cards_nonneg y). lra. Qed.

(** Theorem 1 *)

(* f is in range at (x, y), and no larger than at the next state of its diagonal. *)
Definition ordered (x y : nat) : Prop :=
  0 < f x y <= 1 /\ forall j, y = S j -> f x y <= f (S x) j.

Lemma closed_form_if x y :
  ordered y (S x) -> f (S x) (S y) == F (cards (S y)) (f y (S x)) (f (S y) x).
Proof. intros [[HA _] HAB]. rewrite f_inner. apply stage_value; auto. Qed.

Lemma range_if x y : (forall i j, (i + j < x + y)%nat -> ordered i j) -> 0 < f x y <= 1.
Proof.
  intro IH. destruct y as [| y]; [rewrite f_no_cards_opposite; lra |]. destruct x as [| x].
  - pose proof (edge_equation (S y)). pose proof (cards_nonneg (S y)). nra.
  - rewrite closed_form_if by (apply IH; lia).
    destruct (F_range (cards (S y)) (f y (S x)) (f (S y) x)); auto; try lra; apply IH; lia.
Qed.

Lemma all_ordered : forall x y, ordered x y.
Proof.
  apply by_diagonals. intros x y IH. pose proof (range_if x y IH) as range.
  split; [exact range |]. intros j ->.
  destruct j as [| j]; [rewrite f_no_cards_opposite; lra |].
  destruct (IH j (S x) ltac:(lia)) as [HP HPA]. specialize (HPA x eq_refl).
  rewrite (closed_form_if x j) by (apply IH; lia). destruct x as [| x].
  - destruct (edge_equation (S (S j))) as [_ E]. rewrite (cards_S (S j)) in E.
    pose proof (cards_positive j). rewrite f_no_cards_opposite.
    apply F_at_least_simple; try lra. nra.
  - rewrite closed_form_if, (cards_S (S j)) by (apply IH; lia).
    apply F_diagonal; auto; [lra |]. apply (IH (S j) (S x)); lia.
Qed.

Lemma f_range x y : 0 < f x y <= 1.
Proof. apply all_ordered. Qed.

Lemma f_positive x y : 0 < f x y.
Proof. apply f_range. Qed.

Lemma diagonal x y : f x (S y) <= f (S x) y.
Proof. now apply all_ordered. Qed.

Lemma closed_form x y : f (S x) (S y) == F (cards (S y)) (f y (S x)) (f (S y) x).
Proof. apply closed_form_if, all_ordered. Qed.

#[export] Hint Resolve f_range f_positive diagonal : core.

(** Theorem 2 *)

Lemma upper_bound_if x y :
  f 0 (S x) <= f y (S x) -> f 0 x <= f (S y) x ->
  f (S x) (S y) <= cards (S x) / (cards (S x) + 1).
Proof.
  rewrite !f_no_cards_in_hand, <- (cards_S x), closed_form.
  apply F_upper_bound; auto. pose proof (cards_positive x). lra.
Qed.

Lemma lower_bound : forall x y, f 0 y <= f x y.
Proof.
  apply by_diagonals. intros [| x] [| y] IH; rewrite ?f_no_cards_opposite; try lra.
  rewrite closed_form. apply F_at_least_simple; auto.
  destruct (edge_equation (S y)) as [_ E]. destruct y as [| y].
  - destruct (edge_equation (S x)). pose proof (cards_positive x).
    rewrite cards_S, cards_0 in *. nra.
  - pose proof (cards_positive y). rewrite (cards_S (S y)) in *.
    assert (upper : f (S y) (S x) <= cards (S y) / (cards (S y) + 1))
      by (apply upper_bound_if; apply IH; lia).
    set (n := cards (S y)) in *.
    assert (n / (n + 1) * (n + 1) == n) by (field; lra).
    assert ((n + 1) * f (S y) (S x) <= n) by nra.
    assert (f 0 (S (S y)) <= 1) by apply f_range. lra.
Qed.

(** Theorem 3 *)

Definition rises (x y : nat) : Prop := forall i, x = S i -> f i y <= f x y.
Definition falls (x y : nat) : Prop := forall j, y = S j -> f x y <= f x j.
Definition moves (x y : nat) : Prop := 1 - f y x <= f x y.

Lemma rises_if x y : (forall i j, (i + j < x + y)%nat -> falls i j) -> rises x y.
Proof.
  intros IH [| i] ->; [apply lower_bound |].
  destruct y as [| y]; [rewrite !f_no_cards_opposite; lra |].
  rewrite (closed_form i y), (closed_form (S i) y).
  apply F_falls; auto; split; auto; apply IH; lia.
Qed.

Lemma falls_if x y : (forall i j, (i + j < x + y)%nat -> rises i j /\ moves i j) -> falls x y.
Proof.
  intros IH [| j] ->; [rewrite f_no_cards_opposite; apply f_range |]. destruct x as [| x].
  - pose proof (edge_equation (S j)). pose proof (edge_equation (S (S j))) as E.
    rewrite (cards_S (S j)) in E. pose proof (cards_positive j). nra.
  - rewrite (closed_form x (S j)), (cards_S (S j)). apply F_average; auto.
    + rewrite (closed_form x j). apply F_falls; auto; split; auto; apply IH; lia.
    + apply (IH (S x) (S j)). lia.
Qed.

Lemma against_the_mirror x y t :
  rises (S y) (S x) -> 1 # 2 <= t -> f (S y) (S x) <= t -> 1 - t <= f (S x) (S y).
Proof.
  intros rise half mirror. specialize (rise y eq_refl). pose proof (cards_positive y).
  rewrite closed_form. apply F_at_least_simple; auto. nra.
Qed.

Lemma moves_if x y : rises x y -> rises y x -> moves x y.
Proof.
  intros Hxy Hyx. unfold moves. pose proof (f_positive x y). pose proof (f_positive y x).
  destruct x as [| x], y as [| y]; rewrite ?f_no_cards_opposite in *; try lra.
  pose proof (against_the_mirror x y (f (S y) (S x)) Hyx).
  pose proof (against_the_mirror x y (1 # 2) Hyx).
  pose proof (against_the_mirror y x (f (S x) (S y)) Hxy). lra.
Qed.

Lemma all_monotone : forall x y, rises x y /\ falls x y /\ moves x y.
Proof.
  apply by_diagonals. intros x y IH. repeat split.
  - apply rises_if, IH.
  - apply falls_if. split; now apply IH.
  - apply moves_if; apply rises_if; intros; apply IH; lia.
Qed.
