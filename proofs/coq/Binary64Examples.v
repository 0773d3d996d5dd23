(* Bit patterns that Coq computes from the definitions in FloatSolver.v. A test compares them with
   those of the Python solver, so that theorem 4 is known to be about that program. *)

From Coq Require Import ZArith Reals Lra.
From Flocq Require Import Core Bits.
From ExactGame Require Import FloatSolver.
Open Scope Z_scope.

Definition bits (x y : nat) : Z := bits_of_b64 (float_solver ieee x y).

Example bits_1_0 : bits 1 0 = 0x3ff0000000000000.
Proof. vm_compute. reflexivity. Qed.
Example bits_0_2 : bits 0 2 = 0x3fd5555555555555.
Proof. vm_compute. reflexivity. Qed.
Example bits_0_1000 : bits 0 1000 = 0x3f505e1d27a3ee9c.
Proof. vm_compute. reflexivity. Qed.
Example bits_1_1 : bits 1 1 = 0x3fe0000000000000.
Proof. vm_compute. reflexivity. Qed.
Example bits_1_2 : bits 1 2 = 0x3fe0000000000000.
Proof. vm_compute. reflexivity. Qed.
Example bits_2_1 : bits 2 1 = 0x3fe5555555555556.
Proof. vm_compute. reflexivity. Qed.
Example bits_2_2 : bits 2 2 = 0x3fe1c71c71c71c71.
Proof. vm_compute. reflexivity. Qed.
Example bits_2_3 : bits 2 3 = 0x3fe05b05b05b05b1.
Proof. vm_compute. reflexivity. Qed.
Example bits_3_2 : bits 3 2 = 0x3fe4000000000001.
Proof. vm_compute. reflexivity. Qed.
Example bits_3_3 : bits 3 3 = 0x3fe1861861861861.
Proof. vm_compute. reflexivity. Qed.
Example bits_3_4 : bits 3 4 = 0x3fe0672139bb944c.
Proof. vm_compute. reflexivity. Qed.
Example bits_4_3 : bits 4 3 = 0x3fe317b0867eda8f.
Proof. vm_compute. reflexivity. Qed.
Example bits_4_4 : bits 4 4 = 0x3fe160fd30fbd688.
Proof. vm_compute. reflexivity. Qed.
Example bits_2_9 : bits 2 9 = 0x3fd4e3719178c5ba.
Proof. vm_compute. reflexivity. Qed.
Example bits_9_2 : bits 9 2 = 0x3fe7cece4aa882f1.
Proof. vm_compute. reflexivity. Qed.
Example bits_1_30 : bits 1 30 = 0x3fc1fc4042e63d9a.
Proof. vm_compute. reflexivity. Qed.
Example bits_30_1 : bits 30 1 = 0x3fec53a695a2176d.
Proof. vm_compute. reflexivity. Qed.

(* no_exception can be false, so binary64_no_exception says something. *)
Open Scope R_scope.

Lemma power_in_normal_range k : in_normal_range (bpow radix2 k) -> (-1022 <= k <= 1023)%Z.
Proof.
  pose proof (bpow_gt_0 radix2 k). unfold in_normal_range. rewrite Rabs_pos_eq by lra.
  intros [zero | [low%le_bpow high%le_bpow]]; [lra | easy].
Qed.

Example division_by_zero_is_an_exception :
  ~ no_exception (div watched_ieee (whole watched_ieee 1) (whole watched_ieee 0)).
Proof. intros (_ & _ & nonzero & _). now apply nonzero. Qed.

Example underflow_is_an_exception v :
  real (number v) = bpow radix2 (-512) -> ~ no_exception (mul watched_ieee v v).
Proof.
  intros tiny (_ & _ & normal). rewrite tiny, <- bpow_plus in normal.
  now apply power_in_normal_range in normal as [].
Qed.

Example overflow_is_an_exception v :
  real (number v) = bpow radix2 512 -> ~ no_exception (mul watched_ieee v v).
Proof.
  intros huge (_ & _ & normal). rewrite huge, <- bpow_plus in normal.
  now apply power_in_normal_range in normal as [].
Qed.
