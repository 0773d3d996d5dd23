(* Given one player's hand, each other card is equally likely to lie face down. *)

From Coq Require Import QArith List Bool Lqa Lia Permutation.
From ExactGame Require Import Game Algebra Induction Rules Strategy Sums.
Import ListNotations.
Open Scope Q_scope.

(* Every way to put each card on one of two piles. *)
Fixpoint splits (pile : list card) : list (list card * list card) :=
  match pile with
  | [] => [([], [])]
  | e :: rest => flat_map (fun '(p, q) => [(e :: p, q); (p, e :: q)]) (splits rest)
  end.

Lemma splits_permute pile : forall p q, In (p, q) (splits pile) -> Permutation (p ++ q) pile.
Proof.
  induction pile as [| e pile IH]; cbn [splits]; intros p q.
  - now intros [[= <- <-] | []].
  - rewrite in_flat_map. intros ([p' q'] & H%IH & [[= <- <-] | [[= <- <-] | []]]).
    + now apply perm_skip.
    + now rewrite <- Permutation_middle, H.
Qed.

Lemma sum_splits e pile g :
  sum (splits (e :: pile)) g ==
  sum (splits pile) (fun '(p, q) => g (e :: p, q)) +
  sum (splits pile) (fun '(p, q) => g (p, e :: q)).
Proof. cbn [splits]. rewrite sum_flat_map, <- sum_plus. apply sum_eq. intros [] _. cbn. ring. Qed.

Lemma piles_by_second pile : forall g,
  sum (piles pile) g ==
  sum (splits pile) (fun '(rest, q) => sum (splits rest) (fun '(p, r) => g (p, q, r))).
Proof.
  induction pile as [| e pile IH]; intro g; [cbn; ring |].
  cbn [piles]. rewrite sum_flat_map, IH, sum_splits, <- sum_plus. apply sum_eq. intros [rest q] _.
  rewrite sum_splits, <- !sum_plus. apply sum_eq. intros [] _. cbn. ring.
Qed.

Lemma piles_swap pile :
  forall g, sum (piles pile) g == sum (piles pile) (fun '(p, q, r) => g (q, p, r)).
Proof.
  induction pile as [| e pile IH]; intro g; [reflexivity |].
  cbn [piles]. rewrite !sum_flat_map, IH. apply sum_eq. intros [[]] _. cbn. ring.
Qed.

Lemma split_off_none pile : forall g,
  sum (splits pile) (fun '(p, r) => match r with [] => g p | _ => 0 end) == g pile.
Proof.
  induction pile as [| e pile IH]; intro g; [cbn; ring |].
  rewrite sum_splits, (IH (fun p => g (e :: p))), (sum_eq _ _ (fun _ => 0)), sum_constant.
  - ring.
  - now intros [].
Qed.

Lemma split_off_one pile : NoDup pile -> forall g,
  sum (splits pile) (fun '(p, r) => match r with [down] => g p down | _ => 0 end) ==
  sum pile (fun down => g (without down pile) down).
Proof.
  induction 1 as [| e pile fresh _ IH]; intro g; [reflexivity |].
  rewrite sum_splits, (IH (fun p => g (e :: p))), (split_off_none pile (fun p => g p e)),
    Qplus_comm.
  cbn [sum]. apply Qplus_comp.
  - cbn. rewrite Nat.eqb_refl. cbn. fold (without e). now rewrite without_absent.
  - apply sum_eq. intros down H. cbn. now destruct (Nat.eqb_spec e down) as [-> |].
Qed.

Lemma sum_deals x y g :
  sum (deals x y) g ==
  sum (piles (deck (x + y + 1))) (fun '(p, q, r) =>
    match r with
    | [down] => if (length p =? x) && (length q =? y) then g (p, q, down) else 0
    | _ => 0
    end).
Proof.
  unfold deals. rewrite sum_flat_map. apply sum_eq. intros [[p q] [| down []]] _; try reflexivity.
  destruct (_ && _); cbn; ring.
Qed.

Lemma deals_swap x y g : sum (deals x y) g == sum (deals y x) (fun '(p, q, down) => g (q, p, down)).
Proof.
  rewrite !sum_deals, piles_swap, (Nat.add_comm x y). apply sum_eq. intros [[p q] r] _.
  now rewrite andb_comm.
Qed.

Lemma piles_in_order p q r : In (p, q, r) (piles (p ++ q ++ r)).
Proof.
  induction p; [induction q; [induction r; [now left |] |] |];
    apply in_flat_map; eexists; (split; [eassumption | cbn; auto]).
Qed.

Lemma some_deal x y : 0 < cards (length (deals x y)).
Proof.
  assert (H : In (seq 0 x, seq x y, (x + y)%nat) (deals x y)).
  { apply in_flat_map. exists (seq 0 x, seq x y, [(x + y)%nat]). split.
    - unfold deck. rewrite !seq_app, <- app_assoc. apply piles_in_order.
    - rewrite !seq_length, !Nat.eqb_refl. now left. }
  destruct (deals x y) as [| first rest]; [easy |].
  pose proof (cards_positive (length rest)). cbn [length]. lra.
Qed.

Lemma over_deals_at_least x y g v :
  0 <= sum (deals x y) (fun deal => g deal + - v) -> v <= expect (uniform (deals x y)) g.
Proof.
  rewrite expect_uniform, sum_plus, sum_constant. unfold Qdiv.
  rewrite Qmult_1_l, (Qmult_comm (/ _)).
  intro. apply Qle_shift_div_l; [apply some_deal | lra].
Qed.

Lemma over_deals_at_most x y g v :
  (forall deal, g deal <= v) -> expect (uniform (deals x y)) g <= v.
Proof.
  intro H. pose proof (sum_le (deals x y) g (fun _ => v) (fun deal _ => H deal)) as total.
  rewrite sum_constant in total. rewrite expect_uniform, Qmult_comm.
  unfold Qdiv. rewrite Qmult_1_l. apply Qle_shift_div_r; [apply some_deal | lra].
Qed.

Lemma distinct_parts (p q : list card) :
  NoDup (p ++ q) -> NoDup p /\ NoDup q /\ forall e, In e p -> ~ In e q.
Proof.
  induction p as [| e p IH]; cbn; [now repeat constructor |].
  rewrite !NoDup_cons_iff, in_app_iff. intros [fresh (Hp & Hq & apart)%IH].
  repeat split; try tauto. intros e' [<- | ?]; auto.
Qed.

(* I hold x cards and the opponent y. Whatever their hand, g is at least v on average over which
   of the other cards lies face down. *)
Definition for_each_hand (x y : nat) (g : list card -> list card -> card -> Q) (v : Q) : Prop :=
  forall rest theirs,
    Permutation (rest ++ theirs) (deck (x + y + 1)) -> length rest = S x -> length theirs = y ->
    cards (S x) * v <= sum rest (fun down => g (without down rest) theirs down).

Lemma group_by_hand x y g v :
  for_each_hand x y g v -> 0 <= sum (deals x y) (fun '(p, q, down) => g p q down + - v).
Proof.
  intro H. rewrite sum_deals, piles_by_second.
  eapply Qle_trans; [| apply (sum_at_least _ _ 0)]; [lra |]. intros [rest q] P%splits_permute.
  assert (distinct : NoDup rest) by (apply (distinct_parts rest q); rewrite P; apply seq_NoDup).
  rewrite (split_off_one rest distinct). destruct (Nat.eqb_spec (length q) y) as [Y |].
  - assert (X : length rest = S x).
    { apply Permutation_length in P. unfold deck in P. rewrite app_length, seq_length in P. lia. }
    rewrite (sum_eq _ _ (fun down => g (without down rest) q down + - v)).
    + rewrite sum_plus, sum_constant, X. specialize (H rest q P X Y). lra.
    + intros down Hd. now rewrite (length_without down rest x), Nat.eqb_refl.
  - eapply Qle_trans; [| apply (sum_at_least _ _ 0)]; [lra |]. intros. now rewrite andb_false_r.
Qed.

Lemma first_seat x y g v :
  for_each_hand x y g v -> v <= expect (uniform (deals x y)) (fun '(p, q, down) => g p q down).
Proof.
  intros H%group_by_hand. apply over_deals_at_least, (Qle_trans _ _ _ H), sum_le.
  intros [[]] _. lra.
Qed.

Lemma second_seat x y g v :
  for_each_hand y x g v -> v <= expect (uniform (deals x y)) (fun '(p, q, down) => g q p down).
Proof.
  intros H%group_by_hand. apply over_deals_at_least. rewrite deals_swap.
  apply (Qle_trans _ _ _ H), sum_le. intros [[]] _. lra.
Qed.
