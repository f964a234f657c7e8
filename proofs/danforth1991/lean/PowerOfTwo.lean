import EigenvalueParity
import KanervaInverse
/-! # The theorem of section 6.2: if n is a power of two and r < n, the model has an inverse -/
namespace Danforth

/-- Row 2ᵐ - 1 of Figure 6 is odd throughout. -/
theorem choose_all_ones (m r : Nat) (hr : r < 2 ^ m) : choose (2 ^ m - 1) r % 2 = 1 :=
  (choose_odd_iff m _ r (by omega) hr).mpr fun i hi _ => by simp [hi]

/-- **The theorem of section 6.2.** Every eigenvalue is odd, and so EQ 86 is an inverse. -/
theorem power_of_two (m r : Nat) (hr : r < 2 ^ m) :
    (∀ w ≤ 2 ^ m, parity (eigenvalue (2 ^ m) r w) = -1) ∧
    AreInverse (cube (2 ^ m)) (kanerva r) (kanervaInverse (2 ^ m) r) := by
  have odd (w : Nat) (hw : w ≤ 2 ^ m) : parity (eigenvalue (2 ^ m) r w) = -1 := by
    obtain ⟨cumulative, row_above⟩ := cumulative_rule (2 ^ m) r w hw
    have := choose_all_ones m r hr
    rw [cumulative, row_above (by omega), parity, if_neg (by omega)]
  refine ⟨odd, kanerva_inverse _ r fun w hw zero => ?_⟩
  simpa [zero, parity] using odd w hw

end Danforth
