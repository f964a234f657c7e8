import Eigenvalues
import ParityRule
/-! # The parity of the eigenvalues (EQ 73 to 79 and Figure 7) -/
namespace Danforth

/-- Modulo 2 the two cases of EQ 61 are both Pascal's rule. -/
theorem C_mod_two (ρ a b : Nat) : C ρ a b % 2 = (choose (a + b) ρ : Int) % 2 := by
  induction b generalizing ρ with
  | zero => rw [C_weight_zero]; rfl
  | succ b ih =>
    cases ρ with
    | zero => simp
    | succ ρ =>
      rw [C_succ_right, ← Nat.add_assoc, choose]
      have := ih ρ
      have := ih (ρ + 1)
      omega

/-- **EQ 73.** -/
theorem parity_add (a b : Int) : parity (a + b) = parity a * parity b := by
  unfold parity
  split <;> split <;> split <;> omega

/-- **EQ 74.** -/
theorem parity_neg (a : Int) : parity (-a) = parity a := by
  unfold parity
  omega

/-- **EQ 75.** Each of its three lines equals the left side. -/
theorem parity_recurrence (n : Nat) (ρ : Int) (a : Bool) (α : List Bool) :
    let left := parity (shellEigenvalue (n + 1) ρ (a :: α))
    left = parity (shellEigenvalue n ρ α + (-1) ^ a.toNat * shellEigenvalue n (ρ - 1) α) ∧
    left = parity (shellEigenvalue n ρ α) * parity ((-1) ^ a.toNat * shellEigenvalue n (ρ - 1) α) ∧
    left = parity (shellEigenvalue n ρ α) * parity (shellEigenvalue n (ρ - 1) α) := by
  cases a <;> simp [shellEigenvalue_recurrence, parity_add, parity_neg]

/-- **EQ 77.** The parity of a shell eigenvalue is the same for every label. -/
theorem parity_for_all_labels (n ρ : Nat) : ∀ α ∈ cube n,
    parity (shellEigenvalue n ρ α) = parity (shellEigenvalue n ρ (zeros n)) ∧
    parity (shellEigenvalue n ρ (zeros n)) = parity (choose n ρ) := by
  intro α hα
  rw [shellEigenvalue_zeros, shellEigenvalue_closed_form n ρ α hα]
  simp [parity, C_mod_two, Nat.sub_add_cancel (weight_le hα)]

theorem parity_sum (s : List Nat) (f : Nat → Int) : parity (sum s f) = ∏ i ∈ s, parity (f i) := by
  induction s with
  | nil => rfl
  | cons i s ih => rw [sum_cons, parity_add, ih, product_cons]

/-- **EQ 79.** Each of its four lines equals the left side. -/
theorem ballEigenvalue_parity (n r : Nat) : ∀ α ∈ cube n,
    let left := parity (ballEigenvalue n r α)
    left = parity (∑ ρ ∈ upTo r, shellEigenvalue n (ρ : Nat) α) ∧
    left = ∏ ρ ∈ upTo r, parity (shellEigenvalue n (ρ : Nat) α) ∧
    left = ∏ ρ ∈ upTo r, parity (choose n ρ) ∧
    left = parity (∑ ρ ∈ upTo r, (choose n ρ : Int)) := by
  intro α hα
  have term ρ := (parity_for_all_labels n ρ α hα).1.trans (parity_for_all_labels n ρ α hα).2
  simp only [(ballEigenvalue_sum n r α hα).2, parity_sum, term, and_self]

/-- **Figure 7.** A Kanerva eigenvalue has the parity of the cumulative binomial
coefficient. That in turn is an entry in the row above of Figure 6, which EQ 78 decides. -/
theorem cumulative_rule (n r w : Nat) (hw : w ≤ n) :
    parity (eigenvalue n r w) = parity (∑ ρ ∈ upTo r, (choose n ρ : Int)) ∧
    (1 ≤ n → parity (∑ ρ ∈ upTo r, (choose n ρ : Int)) = parity (choose (n - 1) r)) := by
  constructor
  · suffices eigenvalue n r w % 2 = (∑ ρ ∈ upTo r, (choose n ρ : Int)) % 2 by
      simp only [parity, this]
    unfold eigenvalue krawtchouk
    induction upTo r with
    | nil => rfl
    | cons ρ rest ih =>
      rw [sum_cons, sum_cons, Int.add_emod, ih, C_mod_two, Nat.sub_add_cancel hw, ← Int.add_emod]
  · intro positive
    obtain ⟨m, rfl⟩ := Nat.exists_eq_add_of_le' positive
    suffices (∑ ρ ∈ upTo r, (choose (m + 1) ρ : Int)) % 2 = (choose m r : Int) % 2 by
      simp only [parity, this, Nat.add_sub_cancel]
    induction r with
    | zero => simp [sum_upTo_zero]
    | succ r ih => rw [sum_upTo_last, choose]; omega

end Danforth
