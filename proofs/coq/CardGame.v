(* f(x, y) is the value of the card game itself. To know what these results say, read Rules.v,
   and f in Game.v. The solver's strategy is in Strategy.v. *)

From Coq Require Import QArith List Lqa Lia.
From ExactGame Require Import Game Rules Strategy Sums Legal Deals Unbeatable.
Open Scope Q_scope.

(* Against every opponent, the solver wins at least f in the first seat and 1 - f in the second.
   It needs no more than two turns for each card of the deck. *)
Theorem card_game_value x y :
  let n := (x + y + 1)%nat in
  legal n (solver n) /\
  forall opponent turns, legal n opponent -> (2 * n <= turns)%nat ->
    f x y <= first_wins x y turns (solver n) opponent /\
    1 - f x y <= second_wins x y turns opponent (solver n).
Proof.
  intro n. split; [apply solver_legal; lia |]. intros opponent turns ? ?. split.
  - apply first_seat. intros rest theirs ? ? ?. apply (moving_first n); auto; lia.
  - apply second_seat. intros rest theirs dealt ? ?. rewrite (Nat.add_comm y x) in dealt.
    apply (moving_second n); auto; lia.
Qed.

(* The opponents include every function from hand and history to a move with a card of the deck. *)
Theorem every_function_is_a_legal_player n (choose : list card -> history -> move) :
  (forall hand past, In (named (choose hand past)) (deck n)) ->
  legal n (fun hand past => surely (choose hand past)).
Proof. intros in_deck hand past. apply surely_playable, in_deck. Qed.

Theorem at_most_one_winner x y turns first second :
  legal (x + y + 1) first -> legal (x + y + 1) second ->
  first_wins x y turns first second + second_wins x y turns first second <= 1.
Proof.
  intros. unfold first_wins, second_wins. rewrite expect_plus.
  apply over_deals_at_most. intros [[first_hand second_hand] face_down].
  now apply (one_winner (x + y + 1)).
Qed.

(* So no player can be sure of more than the solver, in either seat. *)
Theorem nobody_does_better x y rival turns :
  let n := (x + y + 1)%nat in
  legal n rival -> (2 * n <= turns)%nat ->
  first_wins x y turns rival (solver n) <= f x y /\
  second_wins x y turns (solver n) rival <= 1 - f x y.
Proof.
  intros n rival_legal enough. destruct (card_game_value x y) as [solver_legal wins].
  destruct (wins rival turns rival_legal enough).
  pose proof (at_most_one_winner x y turns _ _ rival_legal solver_legal).
  pose proof (at_most_one_winner x y turns _ _ solver_legal rival_legal). subst n. lra.
Qed.
