import Coefficients
/-! # The parity of a binomial coefficient: the rule that the report leaves as a guess (EQ 78) -/
namespace Danforth

/-- One binary digit: even over odd is even, and any other pair of last digits can be dropped. -/
theorem choose_last_digit (n ρ : Nat) :
    choose n ρ % 2 = if n % 2 = 0 ∧ ρ % 2 = 1 then 0 else choose (n / 2) (ρ / 2) % 2 := by
  induction n generalizing ρ with
  | zero =>
    match ρ with
    | 0 | 1 => rfl
    | ρ + 2 => simp [choose]
  | succ n ih =>
    cases ρ with
    | zero => simp
    | succ ρ =>
      have pascal := choose.eq_3 (n / 2) (ρ / 2)
      have carry (m : Nat) : (m + 1) % 2 = 1 - m % 2 ∧ (m + 1) / 2 = m / 2 + m % 2 := by omega
      rw [choose, Nat.add_mod, ih, ih]
      rcases Nat.mod_two_eq_zero_or_one n with hn | hn <;>
        rcases Nat.mod_two_eq_zero_or_one ρ with hρ | hρ <;>
        simp [carry, hn, hρ, pascal] <;> omega

/-- A binomial coefficient is odd exactly when every 1 of ρ is a 1 of n. -/
theorem choose_odd_iff (width n ρ : Nat) (hn : n < 2 ^ width) (hρ : ρ < 2 ^ width) :
    choose n ρ % 2 = 1 ↔ ∀ i < width, ρ.testBit i → n.testBit i := by
  induction width generalizing n ρ with
  | zero => simp_all
  | succ width ih =>
    rw [choose_last_digit, Nat.forall_lt_succ_left]
    simp only [Nat.testBit_succ, Nat.testBit_zero, decide_eq_true_eq]
    rw [← ih (n / 2) (ρ / 2) (by omega) (by omega)]
    split <;> omega

/-- **EQ 78**, for any padding that holds both numbers. -/
theorem parity_rule (width n ρ : Nat) (hn : n < 2 ^ width) (hρ : ρ < 2 ^ width) :
    parity (choose n ρ) = parityByBits width n ρ := by
  have bits : ~~~BitVec.ofNat width n &&& BitVec.ofNat width ρ = 0 ↔ choose n ρ % 2 = 1 := by
    rw [choose_odd_iff width n ρ hn hρ, BitVec.eq_of_getLsbD_eq_iff]
    refine forall_congr' fun i => forall_congr' fun hi => ?_
    rw [BitVec.getLsbD_and, BitVec.getLsbD_not, BitVec.getLsbD_ofNat, BitVec.getLsbD_ofNat]
    cases n.testBit i <;> simp [hi]
  simp only [parity, parityByBits, bits]
  omega

end Danforth
