(* The induction behind card_game_value, as ../card-game-value.md explains it. The opponent and
   their hand are fixed. Every sum runs over the x + 1 cards that may lie face down. *)

From Coq Require Import QArith List Lqa Lia Permutation.
From ExactGame Require Import Game Algebra Induction Theorems.
From ExactGame Require Import Rules Strategy Sums Legal Deals Position Balance.
Import ListNotations.
Open Scope Q_scope.

Section Against.
  Variables (n : nat) (you : player) (rest theirs : list card).
  Hypotheses (some_card : (0 < n)%nat) (you_legal : legal n you).
  Hypothesis dealt : Permutation (rest ++ theirs) (deck n).

  Definition win turns my_turn past down : Q :=
    i_win (solver n) you (without down rest) theirs down turns my_turn past.

  (* My chance once I, or they, have chosen the move m. *)
  Definition after_mine turns past down (m : move) : Q :=
    match m with
    | Guess e => if e =? down then 1 else 0
    | Ask e => win turns false ((e, shows theirs past e) :: past) down
    end.

  Definition after_theirs turns past down (m : move) : Q :=
    match m with
    | Guess e => if e =? down then 0 else 1
    | Ask e => win turns true ((e, shows (without down rest) past e) :: past) down
    end.

  Definition after_own_move turns past down : Q :=
    expect (own_move solver_bluffs n (without down rest) past) (after_mine turns past down).

  Lemma my_turn turns past down :
    win (S turns) true past down =
    expect (strategy solver_bluffs solver_calls n (without down rest) past)
      (after_mine turns past down).
  Proof. reflexivity. Qed.

  Lemma their_turn turns past down :
    win (S turns) false past down = expect (you theirs past) (after_theirs turns past down).
  Proof. reflexivity. Qed.

  (* Their lottery is the same whichever card lies face down. *)
  Lemma they_cannot_see turns past pile :
    sum pile (fun down => win (S turns) false past down) ==
    expect (you theirs past) (fun m => sum pile (fun down => after_theirs turns past down m)).
  Proof. apply (sum_expect pile (you theirs past) (after_theirs turns past)). Qed.

  Lemma after_own_move_nonneg turns past down : 0 <= after_own_move turns past down.
  Proof.
    apply (expect_at_least n); [now apply own_move_playable |]. intros [e | e]; cbn [after_mine].
    - now destruct (e =? down).
    - apply (i_win_nonneg n); auto using solver_legal.
  Qed.

  (* On my turn I win at least f(x, y). *)
  Definition claim_M x y : Prop := forall turns past,
    (2 * (x + y) <= turns)%nat -> at_state rest theirs past x y ->
    cards (S x) * f x y <= sum (unnamed past rest) (after_own_move turns past).

  (* On their turn they win at most f(y, x), whichever move they make. *)
  Definition claim_O x y : Prop := forall turns past m,
    (2 * (x + y) < turns)%nat -> at_state rest theirs past x y -> truthful rest past ->
    cards (S x) * (1 - f y x) <=
    sum (unnamed past rest) (fun down => after_theirs turns past down m).

  Lemma any_lottery x y turns past :
    claim_O x y -> (2 * (x + y + 1) <= turns)%nat ->
    at_state rest theirs past x y -> truthful rest past ->
    cards (S x) * (1 - f y x) <= sum (unnamed past rest) (win turns false past).
  Proof.
    intros HO enough state ?. destruct turns as [| turns]; [lia |].
    rewrite they_cannot_see.
    apply (expect_at_least n); [apply you_legal |]. intro m. apply HO; auto. lia.
  Qed.

  Lemma wrong_guesses turns past e pile :
    ~ In e pile ->
    sum pile (fun down => after_theirs turns past down (Guess e)) == cards (length pile).
  Proof.
    intro. rewrite (sum_eq _ _ (fun _ => 1)), sum_constant; [ring |].
    intros down ?. cbn. now destruct (Nat.eqb_spec e down) as [-> |].
  Qed.

  (** My turn *)

  Lemma M_at_edge x y : x = O \/ y = O -> claim_M x y.
  Proof.
    intros edge turns past _ state. rewrite <- (proj1 state). apply sum_at_least. intros down H.
    unfold after_own_move. rewrite (move_at_edge dealt past x y) by easy.
    cbn [sum after_mine]. rewrite Nat.eqb_refl, (sum_eq _ _ (fun _ => 0)), sum_constant.
    - destruct edge as [-> | ->]; [rewrite f_no_cards_in_hand, cards_S; lra |].
      now rewrite f_no_cards_opposite, Qmult_0_r.
    - intros e He. destruct (Nat.eqb_spec e down) as [-> |]; [| easy]. now apply (apart dealt) in H.
  Qed.

  (* After my honest question got a no, I win unless they guess that card at once. *)
  Lemma found turns past e m :
    In e rest -> m <> Guess e -> after_theirs (S turns) ((e, false) :: past) e m == 1.
  Proof.
    intros ? other. destruct m as [e' | e']; cbn [after_theirs].
    - now destruct (Nat.eqb_spec e' e) as [-> |].
    - rewrite my_turn, (guesses_what_it_found dealt), expect_surely by easy.
      cbn. now rewrite Nat.eqb_refl.
  Qed.

  (* They hear a card that they do not hold. It is mine or it lies face down, and their reply
     cannot depend on which. *)
  Lemma bluff_or_miss x y turns past e :
    claim_O x (S y) -> (2 * (S x + S y) <= turns)%nat ->
    at_state rest theirs past (S x) (S y) -> In e (unnamed past rest) ->
    let p := solver_bluffs (S x) (S y) in
    p <= p / cards (S x) *
           sum (without e (unnamed past rest)) (fun down => after_mine turns past down (Ask e)) +
         (1 - p) / cards (S (S y)) * after_mine turns past e (Ask e).
  Proof.
    intros HO enough state He p. destruct turns as [| [| turns]]; try lia.
    pose proof (one_of_rest_named dealt past x (S y) e false state He) as next.
    cbn [after_mine]. rewrite (they_say_no dealt) by easy. apply in_unnamed in He as [He _].
    rewrite they_cannot_see, their_turn, !expect_scale, expect_plus.
    apply (expect_at_least n); [apply you_legal |]. intro m.
    pose proof (cards_positive x). assert (0 <= p) by apply solver_mixes.
    assert (share : p / cards (S x) * cards (S x) == p) by (field; lra).
    assert ({m = Guess e} + {m <> Guess e}) as [-> | doubt] by (repeat decide equality).
    - rewrite wrong_guesses by (rewrite in_without; tauto).
      destruct next as [X _]. cbn [unnamed after_theirs] in *. rewrite X, Nat.eqb_refl. lra.
    - specialize (HO (S turns) _ m ltac:(lia) next He). cbn [unnamed] in HO.
      pose proof (column_doubt x y) as balance. fold p in balance. rewrite found, balance by easy.
      set (k := p / cards (S x)) in *. assert (0 <= k) by nra.
      rewrite <- share. nra.
  Qed.

  Lemma hit x y turns past e :
    claim_O x y -> (2 * (x + S y) <= turns)%nat ->
    at_state rest theirs past x (S y) -> In e (unnamed past theirs) ->
    cards (S x) * (1 - f y x) <=
    sum (unnamed past rest) (fun down => after_mine turns past down (Ask e)).
  Proof.
    intros HO enough state He. cbn [after_mine].
    rewrite they_show, <- (rest_unchanged dealt past e true) by easy.
    apply any_lottery; [easy | lia | now apply (one_of_theirs_named dealt) | easy].
  Qed.

  Lemma M_inside x y : claim_O x (S y) -> claim_O (S x) y -> claim_M (S x) (S y).
  Proof.
    intros after_bluff after_hit turns past enough state.
    pose proof (sum_at_least _ _ _
                  (fun e => bluff_or_miss x y turns past e after_bluff enough state))
      as misses.
    pose proof (sum_at_least _ _ _
                  (fun e => hit (S x) y turns past e after_hit enough state)) as hits.
    rewrite (proj1 state), sum_plus, !sum_scale, sum_swap_distinct in misses
      by apply (rest_distinct dealt).
    rewrite (proj2 state), sum_swap in hits.
    rewrite (sum_eq _ (after_own_move turns past) _
               (fun down => move_inside dealt past x y down (after_mine turns past down) state)).
    rewrite !sum_plus, !sum_scale, column_call.
    set (k := (1 - _) / cards (S (S y))) in *.
    assert (0 <= k).
    { unfold k. rewrite column_doubt.
      apply Qmult_le_0_compat; [apply solver_mixes | apply Qlt_le_weak, f_positive]. }
    nra.
  Qed.

  (** Their turn *)

  Lemma they_guess x y turns past e :
    at_state rest theirs past x y ->
    cards (S x) * (1 - f y x) <=
    sum (unnamed past rest) (fun down => after_theirs turns past down (Guess e)).
  Proof.
    intros [X _]. pose proof (cards_nonneg x). apply Qle_trans with (cards x).
    - pose proof (guessing_early_never_helps y x). destruct (reciprocal (cards x + 1)); [lra |].
      rewrite cards_S. nra.
    - destruct (has_spec (unnamed past rest) e) as [He | He].
      + pose proof (rest_distinct dealt past).
        rewrite (sum_take_out e), wrong_guesses, (length_without e _ x); auto.
        * cbn. rewrite Nat.eqb_refl. lra.
        * rewrite in_without. tauto.
      + rewrite wrong_guesses, X, cards_S by easy. lra.
  Qed.

  (* They ask for a card that is neither theirs and unnamed, nor face down. *)
  Lemma no_suspect turns past e down :
    truthful rest past -> In down (unnamed past rest) -> e <> down ->
    ~ In e (unnamed past theirs) ->
    after_theirs (S turns) past down (Ask e) ==
    after_own_move turns ((e, shows rest past e) :: past) down.
  Proof.
    intros. cbn [after_theirs]. rewrite my_answer, my_turn, (move_after_other dealt); try easy.
    cbn [In]. intuition congruence.
  Qed.

  Lemma they_pass x y turns past e :
    claim_M x y -> (2 * (x + y) <= turns)%nat -> at_state rest theirs past x y ->
    truthful rest past ->
    ~ In e (unnamed past rest) -> ~ In e (unnamed past theirs) ->
    cards (S x) * (1 - f y x) <=
    sum (unnamed past rest) (fun down => after_theirs (S turns) past down (Ask e)).
  Proof.
    intros HM enough state ? ? ?. specialize (HM turns ((e, shows rest past e) :: past) enough).
    unfold at_state in HM. cbn [unnamed] in HM. rewrite !without_absent in HM by easy.
    rewrite (sum_eq _ _ (after_own_move turns ((e, shows rest past e) :: past)))
      by (intros; apply no_suspect; congruence).
    specialize (HM state). pose proof (passing_never_helps x y). pose proof (cards_positive x). nra.
  Qed.

  Lemma they_bluff x y turns past e :
    claim_M x y -> (2 * (x + y) <= turns)%nat -> at_state rest theirs past x (S y) ->
    truthful rest past -> In e (unnamed past theirs) ->
    cards (S x) * (1 - f (S y) x) <=
    sum (unnamed past rest) (fun down => after_theirs (S turns) past down (Ask e)).
  Proof.
    intros HM enough state ? He. set (next := (e, shows rest past e) :: past).
    specialize (HM turns next enough (one_of_theirs_named dealt _ _ _ _ _ state He)).
    unfold next in HM at 1. rewrite (rest_unchanged dealt) in HM by easy.
    rewrite (sum_eq _ _
               (fun down => (1 - belief solver_calls x (S y)) * after_own_move turns next down)).
    - rewrite sum_scale. pose proof (row_bluff x y). pose proof (cards_positive x).
      destruct (belief_probability x (S y)). nra.
    - intros down Hd. assert (e <> down) by (intros ->; now apply (apart dealt) in Hd).
      cbn [after_theirs]. rewrite my_answer, my_turn, (move_after_unseen dealt past x (S y));
        auto using in_cons.
      unfold after_own_move, next. cbn [after_mine]. destruct (Nat.eqb_spec e down); [easy | ring].
  Qed.

  (* They ask for the face-down card. If I doubt them, count that as a loss. *)
  Lemma they_miss x y turns past e :
    at_state rest theirs past x y -> truthful rest past -> In e (unnamed past rest) ->
    belief solver_calls x y <= after_theirs (S turns) past e (Ask e).
  Proof.
    intros. cbn [after_theirs].
    rewrite my_turn, (move_after_unseen dealt past x y); auto using in_eq.
    set (next := _ :: past). fold (after_own_move turns next e). cbn [after_mine].
    rewrite Nat.eqb_refl. pose proof (after_own_move_nonneg turns next e).
    destruct (belief_probability x y). nra.
  Qed.

  Lemma they_ask_honestly x y turns past e :
    (forall i, x = S i -> claim_M i y) -> (2 * (x + y) <= turns)%nat ->
    at_state rest theirs past x y -> truthful rest past -> In e (unnamed past rest) ->
    cards (S x) * (1 - f y x) <=
    sum (unnamed past rest) (fun down => after_theirs (S turns) past down (Ask e)).
  Proof.
    intros HM enough state true_past He. set (next := (e, shows rest past e) :: past).
    rewrite (sum_take_out e) by auto using (rest_distinct dealt).
    rewrite (sum_eq _ _ (after_own_move turns next))
      by (intros down []%in_without; apply no_suspect; auto using (apart dealt)).
    pose proof (they_miss x y turns past e state true_past He). destruct x as [| x].
    - pose proof (sum_at_least (without e (unnamed past rest)) _ 0
                    (fun down _ => after_own_move_nonneg turns next down)).
      rewrite f_no_cards_opposite. destruct (belief_probability 0 y). lra.
    - specialize (HM x eq_refl turns next ltac:(lia) (one_of_rest_named dealt _ _ _ _ _ state He)).
      cbn [next unnamed] in HM. pose proof (row_honest x y). lra.
  Qed.

  (** The induction *)

  Lemma both_claims : forall x y, claim_M x y /\ claim_O x y.
  Proof.
    apply by_diagonals. intros x y IH. assert (HM : claim_M x y).
    { destruct x, y; try (apply M_at_edge; tauto). apply M_inside; apply IH; lia. }
    split; [exact HM |]. intros turns past [e | e] enough state ?; [now apply they_guess |].
    destruct turns as [| turns]; [lia |].
    destruct (has_spec (unnamed past rest) e), (has_spec (unnamed past theirs) e) as [He | He].
    1, 2: apply they_ask_honestly; auto; [intros; apply IH |]; lia.
    - destruct y as [| y].
      + destruct state as [_ Y]. now destruct (unnamed past theirs).
      + apply they_bluff; auto; [apply IH |]; lia.
    - apply they_pass; auto. lia.
  Qed.

  Lemma moving_first x y turns :
    length rest = S x -> length theirs = y -> (2 * (x + y + 1) <= turns)%nat ->
    cards (S x) * f x y <= sum rest (win turns true []).
  Proof.
    intros. destruct turns as [| turns]; [lia |].
    apply (proj1 (both_claims x y) turns []); [lia | now split].
  Qed.

  Lemma moving_second x y turns :
    length rest = S x -> length theirs = y -> (2 * (x + y + 1) <= turns)%nat ->
    cards (S x) * (1 - f y x) <= sum rest (win turns false []).
  Proof. intros. now apply (any_lottery x y turns []); [apply both_claims | | |]. Qed.
End Against.
