(* The solver's strategy, as a player of the game in Rules.v. *)

From Coq Require Import QArith List.
From ExactGame Require Import Game Algebra Rules.
Import ListNotations.
Open Scope Q_scope.

Definition surely (m : move) : lottery move := [(1, m)].

(* The first lottery with chance p, and otherwise the second. *)
Definition mix (p : Q) (first second : lottery move) : lottery move :=
  let scale k := map (fun '(chance, m) => (k * chance, m)) in
  scale p first ++ scale (1 - p) second.

Definition without (c : card) : list card -> list card := filter (fun e => negb (e =? c)).

Fixpoint unnamed (past : history) (pile : list card) : list card :=
  match past with
  | [] => pile
  | (c, _) :: before => without c (unnamed before pile)
  end.

Section Strategy.
  (* How often a player with x cards against y bluffs, and how often that player is believed. *)
  Variables bluffs calls : nat -> nat -> Q.
  Variables (n : nat) (hand : list card).

  (* Of the cards that nobody has named, those in my hand and all the others. *)
  Definition held (past : history) := unnamed past (filter (has hand) (deck n)).
  Definition unseen (past : history) := unnamed past (filter (fun c => negb (has hand c)) (deck n)).

  (* Rules 3 and 4: guess if a hand is empty, and otherwise bluff or ask honestly. *)
  Definition own_move (past : history) : lottery move :=
    match length (held past), length (unseen past) with
    | _, O => surely (Guess 0)  (* No real game gets here, but a player must always move. *)
    | O, _ | _, S O => uniform (map Guess (unseen past))
    | x, S y => mix (bluffs x y) (uniform (map Ask (held past))) (uniform (map Ask (unseen past)))
    end.

  Definition belief (x y : nat) : Q :=
    match x, y with
    | _, O => 1
    | O, _ => 0
    | _, _ => calls y x
    end.

  (* Rule 2: if the opponent has just named an unseen card, perhaps believe them and guess it. *)
  Definition respond (past : history) : lottery move :=
    match past with
    | (c, _) :: before =>
        if has (unseen before) c
        then mix (belief (length (held before)) (length (unseen before) - 1))
                 (surely (Guess c)) (own_move past)
        else own_move past
    | [] => own_move past
    end.

  (* Rule 1: if my last question was honest and the answer was no, guess that card. *)
  Definition strategy (past : history) : lottery move :=
    match past with
    | _ :: (c, false) :: _ => if has (unseen []) c then surely (Guess c) else respond past
    | _ => respond past
    end.
End Strategy.

(* The equilibrium of the stage game at (x, y): see one_equilibrium_fully_mixed in Theorems.v. *)
Definition solver_bluffs (x y : nat) : Q := bluff (cards y) (f y (pred x)).
Definition solver_calls (x y : nat) : Q := call (cards y) (f (pred y) x) (f y (pred x)).

(* The solver's strategy for a deck of n cards, in either seat. *)
Definition solver (n : nat) : player := strategy solver_bluffs solver_calls n.
