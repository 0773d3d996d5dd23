(* What the induction needs to know about f: the solver's two chances leave the opponent
   indifferent. Each lemma is one row or column of the stage game. *)

From Coq Require Import QArith Lqa.
From ExactGame Require Import Game Algebra Induction Strategy.
Open Scope Q_scope.

Ltac by_closed_form x y :=
  unfold solver_bluffs, solver_calls; cbn [pred]; rewrite ?(closed_form x y), ?(cards_S (S y));
  pose proof (cards_positive y); pose proof (f_positive (S y) x);
  unfold F, bluff, call; field; repeat split; nra.

Lemma column_call x y :
  let p := solver_bluffs (S x) (S y) in
  f (S x) (S y) == p + (1 - p) / cards (S (S y)) * (cards (S y) * (1 - f y (S x))).
Proof. cbv zeta. by_closed_form x y. Qed.

(* Doubting saves the opponent as much against a bluff as it costs against an honest question. *)
Lemma column_doubt x y :
  let p := solver_bluffs (S x) (S y) in
  (1 - p) / cards (S (S y)) == p * f (S y) x.
Proof. cbv zeta. by_closed_form x y. Qed.

Lemma row_bluff x y : 1 - f (S y) x <= (1 - belief solver_calls x (S y)) * f x y.
Proof.
  destruct x as [| x]; cbn [belief].
  - rewrite f_no_cards_opposite. pose proof (f_positive 0 y). lra.
  - apply Qle_lteq. right. by_closed_form y x.
Qed.

Lemma row_honest x y :
  cards (S (S x)) * (1 - f y (S x)) <= belief solver_calls (S x) y + cards (S x) * f x y.
Proof.
  destruct y as [| y]; cbn [belief].
  - rewrite f_no_cards_opposite, (cards_S (S x)).
    pose proof (f_positive 0 (S x)). pose proof (cards_positive x). nra.
  - apply Qle_lteq. right. by_closed_form y x.
Qed.
