(* The solver's strategy is a legal player, and the chances of legal players are probabilities. *)

From Coq Require Import QArith List Lqa Lia.
From ExactGame Require Import Game Algebra Induction Rules Strategy Sums.
Import ListNotations.
Open Scope Q_scope.

(* What `legal` asks of each of a player's lotteries. *)
Definition playable (n : nat) (l : lottery move) : Prop :=
  expect l (fun _ => 1) == 1 /\
  forall chance m, In (chance, m) l -> 0 <= chance /\ In (named m) (deck n).

Lemma expect_le n l g h : playable n l -> (forall m, g m <= h m) -> expect l g <= expect l h.
Proof.
  intros [_ each] H. rewrite !expect_sum. apply sum_le. intros [p m] Hm. cbn [fst snd].
  destruct (each p m Hm). specialize (H m). nra.
Qed.

Lemma expect_constant n l v : playable n l -> expect l (fun _ => v * 1) == v.
Proof. intros [total _]. rewrite <- expect_scale, total. ring. Qed.

Lemma expect_at_least n l g v : playable n l -> (forall m, v <= g m) -> v <= expect l g.
Proof.
  intros Hl H. rewrite <- (expect_constant n l v Hl).
  apply (expect_le n); [easy |]. intro m. now rewrite Qmult_1_r.
Qed.

Lemma expect_at_most n l g v : playable n l -> (forall m, g m <= v) -> expect l g <= v.
Proof.
  intros Hl H. rewrite <- (expect_constant n l v Hl).
  apply (expect_le n); [easy |]. intro m. now rewrite Qmult_1_r.
Qed.

Section TwoPlayers.
  Variables (n : nat) (me you : player) (mine yours : list card) (down : card).
  Hypotheses (me_legal : legal n me) (you_legal : legal n you).

  Lemma i_win_nonneg turns :
    forall my_turn past, 0 <= i_win me you mine yours down turns my_turn past.
  Proof.
    induction turns; intros [] past; cbn [i_win]; try lra;
      (apply (expect_at_least n); [apply me_legal || apply you_legal |]);
      intros [e | e]; auto; now destruct (e =? down).
  Qed.

  Lemma one_winner turns : forall my_turn past,
    i_win me you mine yours down turns my_turn past +
    i_win you me yours mine down turns (negb my_turn) past <= 1.
  Proof.
    induction turns as [| turns IH]; intros [] past; cbn [i_win negb]; try lra;
      rewrite expect_plus; (apply (expect_at_most n); [apply me_legal || apply you_legal |]);
      intros [e | e]; try apply IH; now destruct (e =? down).
  Qed.
End TwoPlayers.

Lemma surely_playable n m : In (named m) (deck n) -> playable n (surely m).
Proof. split; [apply expect_surely |]. now intros p m' [[= <- <-] | []]. Qed.

Lemma uniform_playable n (action : card -> move) pile k :
  length pile = S k -> (forall e, In e pile -> In (named (action e)) (deck n)) ->
  playable n (uniform (map action pile)).
Proof.
  intros size in_deck. pose proof (cards_positive k).
  destruct (reciprocal (cards (S k))); [lra |]. split.
  - rewrite expect_uniform, sum_constant, map_length, size. lra.
  - intros p m. unfold uniform. rewrite map_length, size, map_map, in_map_iff.
    intros (e & [= <- <-] & He). split; [now apply Qlt_le_weak | auto].
Qed.

Lemma mix_playable n p l l' :
  probability p -> playable n l -> playable n l' -> playable n (mix p l l').
Proof.
  intros [] [total each] [total' each']. split.
  - rewrite expect_mix, total, total'. ring.
  - intros q m. unfold mix. rewrite in_app_iff, !in_map_iff.
    intros [([r m'] & [= <- <-] & Hm) | ([r m'] & [= <- <-] & Hm)];
      [destruct (each _ _ Hm) | destruct (each' _ _ Hm)]; split; auto; nra.
Qed.

Lemma solver_mixes x y :
  probability (solver_bluffs (S x) (S y)) /\ probability (solver_calls (S x) (S y)).
Proof.
  unfold probability, solver_bluffs, solver_calls. cbn [pred].
  destruct (fully_mixed (cards (S y)) (f y (S x)) (f (S y) x)); auto. lra.
Qed.

Lemma belief_probability x y : probability (belief solver_calls x y).
Proof. destruct x, y; try apply solver_mixes; now split. Qed.

Lemma own_move_playable n hand past :
  (0 < n)%nat -> playable n (own_move solver_bluffs n hand past).
Proof.
  intro. unfold own_move.
  destruct (length (held n hand past)) eqn:X, (length (unseen n hand past)) as [| [| y]] eqn:Y;
    try (apply surely_playable, in_seq; cbn; lia);
    try (apply mix_playable; [apply solver_mixes | |]);
    (eapply uniform_playable; [eassumption |]); intro e; rewrite ?in_held, ?in_unseen; tauto.
Qed.

Lemma respond_playable n hand past :
  (0 < n)%nat -> playable n (respond solver_bluffs solver_calls n hand past).
Proof.
  intro. pose proof (own_move_playable n hand past ltac:(easy)).
  destruct past as [| [e shown] before]; [easy |]. cbn [respond].
  destruct (has_spec (unseen n hand before) e) as [He%in_unseen |]; [| easy].
  apply mix_playable; [apply belief_probability | now apply surely_playable | easy].
Qed.

Lemma solver_legal n : (0 < n)%nat -> legal n (solver n).
Proof.
  intros Hn hand past. change (playable n (solver n hand past)).
  pose proof (respond_playable n hand past Hn).
  destruct past as [| last [| [e []] before]]; try assumption. cbn [solver strategy].
  destruct (has_spec (unseen n hand []) e) as [He%in_unseen |]; [| assumption].
  now apply surely_playable.
Qed.
