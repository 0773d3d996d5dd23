(* The card game of Codeforces 98E, as it is played. This file holds rules only, and no theory. *)

From Coq Require Import QArith List Bool.
Import ListNotations.
Open Scope Q_scope.

(** Chance *)

(* A list of outcomes, each with its probability. *)
Definition lottery (A : Type) : Type := list (Q * A).

Definition uniform {A} (outcomes : list A) : lottery A :=
  map (fun o => (1 / inject_Z (Z.of_nat (length outcomes)), o)) outcomes.

(* The sum of probability times worth. Qred only puts a fraction in lowest terms. *)
Definition expect {A} (l : lottery A) (worth : A -> Q) : Q :=
  fold_right (fun '(p, o) rest => Qred (p * worth o + rest)) 0 l.

(** The deal *)

(* The deck's n distinct cards are numbered 0 to n - 1. *)
Notation card := nat (only parsing).
Definition deck (n : nat) : list card := seq 0 n.
Definition has (pile : list card) (c : card) : bool := existsb (Nat.eqb c) pile.

(* Every way to put each card on one of three piles. *)
Fixpoint piles (cards : list card) : list (list card * list card * list card) :=
  match cards with
  | [] => [([], [], [])]
  | c :: rest =>
      flat_map (fun '(p, q, r) => [(c :: p, q, r); (p, c :: q, r); (p, q, c :: r)]) (piles rest)
  end.

(* Every way to give x cards to the first player and y to the second, and lay one face down. *)
Definition deals (x y : nat) : list (list card * list card * card) :=
  flat_map (fun '(first, second, table) =>
              match table, (length first =? x) && (length second =? y) with
              | [face_down], true => [(first, second, face_down)]
              | _, _ => []
              end)
           (piles (deck (x + y + 1))).

(** The players *)

(* Guess the face-down card, or ask the other player for a card. Any card of the deck may be
   named: one's own, one that was named before, one that was discarded. *)
Inductive move := Guess (c : card) | Ask (c : card).
Definition named (m : move) : card := match m with Guess c | Ask c => c end.

(* Every card asked for so far, newest first, and whether it was shown. Both players hear it all. *)
Definition history : Type := list (card * bool).

(* A player sees the hand that they were dealt and the history, and may move at random. *)
Definition player : Type := list card -> history -> lottery move.

Definition legal (n : nat) (p : player) : Prop :=
  forall hand past,
    expect (p hand past) (fun _ => 1) == 1 /\
    forall chance m, In (chance, m) (p hand past) -> 0 <= chance /\ In (named m) (deck n).

(** The play *)

(* Whoever is asked for a card that they still hold shows it and discards it. *)
Definition discarded (past : history) : list card := map fst (filter snd past).
Definition shows (hand : list card) (past : history) (c : card) : bool :=
  has hand c && negb (has (discarded past) c).

Section Play.
  Variables (me you : player) (my_hand your_hand : list card) (face_down : card).

  (* My chance to win within so many turns. A guess ends the game: right wins, and wrong loses.
     A game that is unfinished when the turns run out is not a win for me. *)
  Fixpoint i_win (turns : nat) (my_turn : bool) (past : history) : Q :=
    match turns, my_turn with
    | O, _ => 0
    | S later, true =>
        expect (me my_hand past) (fun m =>
          match m with
          | Guess c => if c =? face_down then 1 else 0
          | Ask c => i_win later false ((c, shows your_hand past c) :: past)
          end)
    | S later, false =>
        expect (you your_hand past) (fun m =>
          match m with
          | Guess c => if c =? face_down then 0 else 1
          | Ask c => i_win later true ((c, shows my_hand past c) :: past)
          end)
    end.
End Play.

(* The first player holds x cards and moves first, the second holds y, and all deals are
   equally likely. *)
Definition first_wins (x y turns : nat) (first second : player) : Q :=
  expect (uniform (deals x y)) (fun '(first_hand, second_hand, face_down) =>
    i_win first second first_hand second_hand face_down turns true []).

Definition second_wins (x y turns : nat) (first second : player) : Q :=
  expect (uniform (deals x y)) (fun '(first_hand, second_hand, face_down) =>
    i_win second first second_hand first_hand face_down turns false []).
