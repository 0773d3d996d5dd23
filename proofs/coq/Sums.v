(* Finite sums, expectations, and lists of distinct cards. *)

From Coq Require Import QArith List Bool Lqa Lia Permutation Morphisms.
From ExactGame Require Import Game Induction Rules Strategy.
Import ListNotations.
Open Scope Q_scope.

(** Sums *)

Fixpoint sum {A} (l : list A) (g : A -> Q) : Q :=
  match l with [] => 0 | o :: rest => g o + sum rest g end.

Lemma sum_le {A} (l : list A) g h : (forall o, In o l -> g o <= h o) -> sum l g <= sum l h.
Proof. induction l; cbn; intro H; [lra | apply Qplus_le_compat; auto]. Qed.

Lemma sum_eq {A} (l : list A) g h : (forall o, In o l -> g o == h o) -> sum l g == sum l h.
Proof. intro H. apply Qle_antisym; apply sum_le; intros o Ho; rewrite (H o Ho); lra. Qed.

#[export] Instance sum_proper {A} :
  Proper (@Permutation A ==> pointwise_relation A Qeq ==> Qeq) sum.
Proof.
  intros l l' P g h E. rewrite (sum_eq l g h) by auto. induction P; cbn; lra.
Qed.

Lemma sum_constant {A} (l : list A) v : sum l (fun _ => v) == cards (length l) * v.
Proof. induction l; cbn [sum length]; rewrite ?cards_S, ?cards_0; lra. Qed.

Lemma sum_at_least {A} (l : list A) g v :
  (forall o, In o l -> v <= g o) -> cards (length l) * v <= sum l g.
Proof. rewrite <- sum_constant. apply sum_le. Qed.

Lemma sum_plus {A} (l : list A) g h : sum l (fun o => g o + h o) == sum l g + sum l h.
Proof. induction l; cbn; lra. Qed.

Lemma sum_scale {A} (l : list A) k g : sum l (fun o => k * g o) == k * sum l g.
Proof. induction l; cbn; [| rewrite IHl]; ring. Qed.

Lemma sum_app {A} (l l' : list A) g : sum (l ++ l') g == sum l g + sum l' g.
Proof. induction l; cbn; lra. Qed.

Lemma sum_map {A B} (l : list A) (k : A -> B) g : sum (map k l) g = sum l (fun o => g (k o)).
Proof. induction l; cbn; congruence. Qed.

Lemma sum_flat_map {A B} (l : list A) (k : A -> list B) g :
  sum (flat_map k l) g == sum l (fun o => sum (k o) g).
Proof. induction l; cbn; rewrite ?sum_app; lra. Qed.

Lemma sum_swap {A B} (l : list A) (l' : list B) g :
  sum l (fun i => sum l' (g i)) == sum l' (fun j => sum l (fun i => g i j)).
Proof. induction l; cbn; [rewrite sum_constant | rewrite sum_plus]; lra. Qed.

(** Expectations *)

Lemma expect_sum {A} (l : lottery A) g : expect l g == sum l (fun o => fst o * g (snd o)).
Proof.
  induction l as [| [p o] l IH]; [reflexivity |].
  cbn [sum fst snd]. rewrite <- IH. apply Qred_correct.
Qed.

Lemma expect_surely m g : expect (surely m) g == g m.
Proof. rewrite expect_sum. cbn [surely sum fst snd]. ring. Qed.

Lemma expect_uniform {A} (l : list A) g : expect (uniform l) g == 1 / cards (length l) * sum l g.
Proof. rewrite expect_sum. unfold uniform. now rewrite sum_map, <- sum_scale. Qed.

Lemma expect_mix p l l' g : expect (mix p l l') g == p * expect l g + (1 - p) * expect l' g.
Proof.
  rewrite !expect_sum, <- !sum_scale. unfold mix. rewrite sum_app, !sum_map.
  apply Qplus_comp; apply sum_eq; intros [] _; cbn [fst snd]; ring.
Qed.

Lemma expect_plus {A} (l : lottery A) g h :
  expect l g + expect l h == expect l (fun o => g o + h o).
Proof. rewrite !expect_sum, <- sum_plus. apply sum_eq. intros. ring. Qed.

Lemma expect_scale {A} (l : lottery A) k g : k * expect l g == expect l (fun o => k * g o).
Proof. rewrite !expect_sum, <- sum_scale. apply sum_eq. intros. ring. Qed.

Lemma sum_expect {A B} (l : list A) (l' : lottery B) g :
  sum l (fun i => expect l' (g i)) == expect l' (fun o => sum l (fun i => g i o)).
Proof.
  setoid_rewrite expect_sum. rewrite sum_swap. apply sum_eq. intros. apply sum_scale.
Qed.

(** Lists of cards *)

Lemma has_spec pile c : reflect (In c pile) (has pile c).
Proof.
  apply iff_reflect. unfold has. rewrite existsb_exists. setoid_rewrite Nat.eqb_eq.
  split; [eauto | now intros (e & H & ->)].
Qed.

Lemma in_without c e pile : In e (without c pile) <-> In e pile /\ e <> c.
Proof. unfold without. now rewrite filter_In, negb_true_iff, Nat.eqb_neq. Qed.

Lemma without_absent c pile : ~ In c pile -> without c pile = pile.
Proof.
  induction pile as [| e pile IH]; cbn; [easy |]. intro H.
  destruct (Nat.eqb_spec e c); [tauto |]. cbn. f_equal. tauto.
Qed.

Lemma take_out c pile : NoDup pile -> In c pile -> Permutation pile (c :: without c pile).
Proof.
  intros distinct H. apply NoDup_Permutation; [easy | constructor |].
  - rewrite in_without. tauto.
  - now apply NoDup_filter.
  - intro e. cbn [In]. rewrite in_without. destruct (Nat.eq_dec e c); intuition congruence.
Qed.

Lemma length_without c pile k :
  NoDup pile -> In c pile -> length pile = S k -> length (without c pile) = k.
Proof. intros distinct H. rewrite (take_out c pile distinct H) at 1. cbn [length]. lia. Qed.

Lemma sum_take_out c pile g :
  NoDup pile -> In c pile -> sum pile g == g c + sum (without c pile) g.
Proof. intros distinct H. now apply (sum_proper _ _ (take_out c pile distinct H)). Qed.

Lemma sum_swap_distinct pile g :
  NoDup pile ->
  sum pile (fun i => sum (without i pile) (g i)) ==
  sum pile (fun j => sum (without j pile) (fun i => g i j)).
Proof.
  intro distinct. apply (Qplus_inj_l _ _ (sum pile (fun i => g i i))). rewrite <- !sum_plus.
  transitivity (sum pile (fun i => sum pile (g i))); [symmetry | rewrite sum_swap];
    apply sum_eq; intros i Hi; now rewrite (sum_take_out i pile).
Qed.

Lemma in_unnamed c past pile : In c (unnamed past pile) <-> In c pile /\ ~ In c (map fst past).
Proof.
  induction past as [| [e shown] past IH]; cbn [unnamed map fst In]; [tauto |].
  rewrite in_without, IH. intuition congruence.
Qed.

Lemma unnamed_distinct past pile : NoDup pile -> NoDup (unnamed past pile).
Proof. intro. induction past as [| []]; [easy | now apply NoDup_filter]. Qed.

Lemma in_held n hand past c :
  In c (held n hand past) <-> In c (deck n) /\ In c hand /\ ~ In c (map fst past).
Proof. unfold held. rewrite in_unnamed, filter_In. destruct (has_spec hand c); intuition easy. Qed.

Lemma in_unseen n hand past c :
  In c (unseen n hand past) <-> In c (deck n) /\ ~ In c hand /\ ~ In c (map fst past).
Proof.
  unfold unseen. rewrite in_unnamed, filter_In. destruct (has_spec hand c); intuition easy.
Qed.

Lemma shows_unnamed hand past c : ~ In c (map fst past) -> shows hand past c = has hand c.
Proof.
  intro H. unfold shows. destruct (has_spec (discarded past) c) as [gone |]; [| apply andb_true_r].
  destruct H. revert gone. apply incl_map, incl_filter.
Qed.
