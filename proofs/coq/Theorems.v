(* The results. To know what they say, read this file, Game.v, and the definitions of
   F, bluff and call at the top of Algebra.v. Inner states are written (S x, S y). *)

From Coq Require Import QArith Lqa.
From ExactGame Require Import Game Algebra Induction.
Open Scope Q_scope.

Theorem f_is_the_value_of_the_stage_game x y v :
  is_value (stage_at x y) v <-> v == f (S x) (S y).
Proof.
  rewrite closed_form. split.
  - intro H. apply (value_unique _ _ _ H), stage_is_value; auto. reflexivity.
  - apply stage_is_value; auto.
Qed.

Theorem diagonal_lemma x y : f x (S y) <= f (S x) y.
Proof. apply diagonal. Qed.

Theorem one_equilibrium_fully_mixed x y :
  let n := cards (S y) in
  let A := f y (S x) in
  let B := f (S y) x in
  ~ has_saddle_point (stage_at x y) /\
  (forall p q, equilibrium (stage_at x y) p q <-> p == 1 - bluff n B /\ q == call n A B) /\
  (0 < bluff n B < 1 /\ 0 < call n A B < 1) /\
  f (S x) (S y) == F n A B.
Proof.
  cbv zeta. split; [| split; [| split]].
  - apply stage_has_no_saddle_point; auto.
  - apply stage_equilibrium; auto.
  - apply fully_mixed; auto.
  - apply closed_form.
Qed.

Theorem guessing_early_never_helps x y : 1 / (cards y + 1) <= f x y.
Proof. rewrite <- f_no_cards_in_hand. apply lower_bound. Qed.

Theorem upper_bound x y : f (S x) (S y) <= cards (S x) / (cards (S x) + 1).
Proof. apply upper_bound_if; apply lower_bound. Qed.

Theorem f_rises_in_x x y : f x y <= f (S x) y.
Proof. now apply (all_monotone (S x) y). Qed.

Theorem f_falls_in_y x y : f x (S y) <= f x y.
Proof. now apply (all_monotone x (S y)). Qed.

Theorem passing_never_helps x y : 1 - f y x <= f x y.
Proof. apply all_monotone. Qed.

(* Values that Coq computes from the definition. A test compares them with the solver's. *)
Example f_0_3 : f 0 3 = 1 # 4.
Proof. vm_compute. reflexivity. Qed.
Example f_1_0 : f 1 0 = 1 # 1.
Proof. vm_compute. reflexivity. Qed.
Example f_1_1 : f 1 1 = 1 # 2.
Proof. vm_compute. reflexivity. Qed.
Example f_1_2 : f 1 2 = 1 # 2.
Proof. vm_compute. reflexivity. Qed.
Example f_2_1 : f 2 1 = 2 # 3.
Proof. vm_compute. reflexivity. Qed.
Example f_2_2 : f 2 2 = 5 # 9.
Proof. vm_compute. reflexivity. Qed.
Example f_3_3 : f 3 3 = 23 # 42.
Proof. vm_compute. reflexivity. Qed.
Example f_4_4 : f 4 4 = 15672908 # 28858795.
Proof. vm_compute. reflexivity. Qed.
Example f_2_6 : f 2 6 = 4075 # 10528.
Proof. vm_compute. reflexivity. Qed.
Example f_6_2 : f 6 2 = 42295 # 60664.
Proof. vm_compute. reflexivity. Qed.
Example f_5_5 : f 5 5 = 4449543596704824979 # 8257467066769766146.
Proof. vm_compute. reflexivity. Qed.
