(* The solver plays against one opponent with one fixed hand. What does it see, and what does it do,
   for each card that may lie face down? No inequality is proved here. *)

From Coq Require Import QArith List Lqa Lia Permutation.
From ExactGame Require Import Game Induction Rules Strategy Sums Deals.
Import ListNotations.
Open Scope Q_scope.

Section Position.
  (* The opponent was dealt `theirs`. If `down` lies face down, I was dealt `without down rest`. *)
  Context {n : nat} {rest theirs : list card} (dealt : Permutation (rest ++ theirs) (deck n)).

  Lemma hands_distinct : NoDup rest /\ NoDup theirs /\ forall e, In e rest -> ~ In e theirs.
  Proof using dealt. apply distinct_parts. rewrite dealt. apply seq_NoDup. Qed.

  Lemma rest_distinct past : NoDup (unnamed past rest).
  Proof using dealt. apply unnamed_distinct, hands_distinct. Qed.

  Lemma theirs_distinct past : NoDup (unnamed past theirs).
  Proof using dealt. apply unnamed_distinct, hands_distinct. Qed.

  Lemma apart past e : In e (unnamed past rest) -> ~ In e (unnamed past theirs).
  Proof using dealt. rewrite !in_unnamed. pose proof (proj2 (proj2 hands_distinct) e). tauto. Qed.

  Lemma held_is past down :
    Permutation (held n (without down rest) past) (without down (unnamed past rest)).
  Proof using dealt.
    apply NoDup_Permutation.
    - apply unnamed_distinct, NoDup_filter, seq_NoDup.
    - apply NoDup_filter, rest_distinct.
    - intro e. rewrite in_held, <- dealt, in_app_iff, !in_without, in_unnamed. tauto.
  Qed.

  Lemma unseen_is past down :
    In down (unnamed past rest) ->
    Permutation (unseen n (without down rest) past) (down :: unnamed past theirs).
  Proof using dealt.
    intro H. apply NoDup_Permutation.
    - apply unnamed_distinct, NoDup_filter, seq_NoDup.
    - constructor; [now apply apart | apply theirs_distinct].
    - intro e. cbn [In]. rewrite in_unseen, <- dealt, in_app_iff, in_without, in_unnamed in *.
      pose proof (proj2 (proj2 hands_distinct) e).
      destruct (Nat.eq_dec e down) as [-> |]; intuition congruence.
  Qed.

  (* The opponent has y unnamed cards, and x + 1 other cards are unnamed. *)
  Definition at_state (past : history) (x y : nat) : Prop :=
    length (unnamed past rest) = S x /\ length (unnamed past theirs) = y.

  Lemma one_of_rest_named past x y e shown :
    at_state past (S x) y -> In e (unnamed past rest) -> at_state ((e, shown) :: past) x y.
  Proof using dealt.
    intros [X Y] H. split; cbn [unnamed].
    - auto using length_without, rest_distinct.
    - rewrite without_absent; auto using apart.
  Qed.

  Lemma rest_unchanged past e shown :
    In e (unnamed past theirs) -> unnamed ((e, shown) :: past) rest = unnamed past rest.
  Proof using dealt. intro. apply without_absent. now intros ?%apart. Qed.

  Lemma one_of_theirs_named past x y e shown :
    at_state past x (S y) -> In e (unnamed past theirs) -> at_state ((e, shown) :: past) x y.
  Proof using dealt.
    intros [X Y] H. split; [now rewrite rest_unchanged |].
    apply length_without; auto using theirs_distinct.
  Qed.

  Lemma counts past x y down :
    at_state past x y -> In down (unnamed past rest) ->
    length (held n (without down rest) past) = x /\
    length (unseen n (without down rest) past) = S y.
  Proof using dealt.
    intros [X Y] H. rewrite held_is, unseen_is by easy. cbn [length].
    auto using length_without, rest_distinct.
  Qed.

  (** The answers *)

  Lemma they_show past e : In e (unnamed past theirs) -> shows theirs past e = true.
  Proof. intros []%in_unnamed. rewrite shows_unnamed by easy. now destruct (has_spec theirs e). Qed.

  Lemma they_say_no past e : In e (unnamed past rest) -> shows theirs past e = false.
  Proof using dealt.
    intros [H ?]%in_unnamed. rewrite shows_unnamed by easy.
    destruct (has_spec theirs e); [| easy]. now apply hands_distinct in H.
  Qed.

  (* My answer about another card does not depend on which card lies face down. *)
  Lemma my_answer past e down : e <> down -> shows (without down rest) past e = shows rest past e.
  Proof.
    intro. unfold shows. f_equal.
    destruct (has_spec (without down rest) e) as [I | I], (has_spec rest e);
      rewrite in_without in I; tauto.
  Qed.

  (** The solver's moves *)

  Context {bluffs calls : nat -> nat -> Q}.

  Lemma move_at_edge past x y down g :
    at_state past x y -> In down (unnamed past rest) -> x = O \/ y = O ->
    expect (own_move bluffs n (without down rest) past) g ==
    1 / cards (S y) * sum (down :: unnamed past theirs) (fun e => g (Guess e)).
  Proof using dealt.
    intros state H edge. destruct (counts past x y down state H) as [X Y].
    transitivity (expect (uniform (map Guess (unseen n (without down rest) past))) g).
    - unfold own_move. rewrite X, Y. destruct x, y; try reflexivity. lia.
    - now rewrite expect_uniform, map_length, sum_map, Y, unseen_is.
  Qed.

  Lemma move_inside past x y down g :
    at_state past (S x) (S y) -> In down (unnamed past rest) ->
    let p := bluffs (S x) (S y) in
    expect (own_move bluffs n (without down rest) past) g ==
    p / cards (S x) * sum (without down (unnamed past rest)) (fun e => g (Ask e)) +
    (1 - p) / cards (S (S y)) * g (Ask down) +
    (1 - p) / cards (S (S y)) * sum (unnamed past theirs) (fun e => g (Ask e)).
  Proof using dealt.
    intros state H p. destruct (counts past _ _ down state H) as [X Y]. unfold own_move.
    rewrite X, Y, expect_mix, !expect_uniform, !map_length, !sum_map, X, Y.
    rewrite held_is, unseen_is by easy. cbn [sum]. unfold p, Qdiv. ring.
  Qed.

  Lemma guesses_what_it_found past last down :
    In down rest ->
    strategy bluffs calls n (without down rest) (last :: (down, false) :: past) =
    surely (Guess down).
  Proof using dealt.
    intro. cbn [strategy]. destruct (has_spec (unseen n (without down rest) []) down) as [| []].
    - easy.
    - rewrite unseen_is by easy. now left.
  Qed.

  (* If the last answer was no, it was about a card outside the opponent's hand. *)
  Definition truthful (past : history) : Prop :=
    match past with (e, false) :: _ => In e rest | _ => True end.

  Lemma nothing_found past last down :
    truthful past -> In down (unnamed past rest) ->
    strategy bluffs calls n (without down rest) (last :: past) =
    respond bluffs calls n (without down rest) (last :: past).
  Proof.
    destruct past as [| [e []] before]; try reflexivity. intros He [_ Hd]%in_without.
    cbn [strategy].
    destruct (has_spec (unseen n (without down rest) []) e) as [(_ & [] & _)%in_unseen |]; [| easy].
    apply in_without. auto.
  Qed.

  Lemma move_after_unseen past x y down e shown g :
    at_state past x y -> truthful past -> In down (unnamed past rest) ->
    In e (down :: unnamed past theirs) ->
    expect (strategy bluffs calls n (without down rest) ((e, shown) :: past)) g ==
    belief calls x y * g (Guess e) +
    (1 - belief calls x y) * expect (own_move bluffs n (without down rest) ((e, shown) :: past)) g.
  Proof using dealt.
    intros state ? H He. destruct (counts past x y down state H) as [X Y].
    rewrite nothing_found by easy. cbn [respond]. rewrite <- unseen_is in He by easy.
    destruct (has_spec (unseen n (without down rest) past) e); [| easy].
    now rewrite X, Y, Nat.sub_1_r, expect_mix, expect_surely.
  Qed.

  Lemma move_after_other past down e shown :
    truthful past -> In down (unnamed past rest) -> ~ In e (down :: unnamed past theirs) ->
    strategy bluffs calls n (without down rest) ((e, shown) :: past) =
    own_move bluffs n (without down rest) ((e, shown) :: past).
  Proof using dealt.
    intros ? H He. rewrite nothing_found by easy. cbn [respond]. rewrite <- unseen_is in He by easy.
    now destruct (has_spec (unseen n (without down rest) past) e).
  Qed.
End Position.

Arguments at_state : clear implicits.
Arguments truthful : clear implicits.
