import Eigenvalues
import KanervaInverse
/-! # When Kanerva's rule has an inverse, and what every inverse equals (EQ 80, 81, 86 and 88) -/
namespace Danforth

theorem nodup_cube (n : Nat) : (cube n).Nodup := nodup_words (by decide) n

/-- A left inverse would map A Ψ_α = 0 back to Ψ_α, which is 1 at the origin. -/
theorem ballEigenvalue_ne_zero {n r : Nat} {B : List Bool → List Bool → Rat}
    (h : ProductIsIdentity (cube n) B (kanerva r)) : ∀ α ∈ cube n, ballEigenvalue n r α ≠ 0 := by
  intro α hα zero
  have recovered := apply_left_inverse (nodup_cube n) h (hadamard α · : _ → Rat) (zeros_mem n)
  rw [sum_eq_zero fun y hy => by rw [(ballEigenvalue_sum n r α hα).1 y hy, zero]; simp,
    (at_zeros hα).2] at recovered
  exact absurd recovered (by decide)

theorem areInverse_of_ne_zero {n r : Nat} (h : ∀ α ∈ cube n, ballEigenvalue n r α ≠ 0) :
    AreInverse (cube n) (kanerva r) (kanervaInverse n r) := by
  refine kanerva_inverse n r fun w hw => ?_
  have member : List.replicate w true ++ zeros (n - w) ∈ cube n := by
    simp [mem_cube, zeros]; omega
  have := h _ member
  rw [ballEigenvalue_eq member] at this
  simpa [weight, zeros, List.count_replicate] using this

/-- **A left or right inverse exists if and only if no eigenvalue is zero.** -/
theorem invertible_iff (n r : Nat) :
    ((∃ B, ProductIsIdentity (cube n) B (kanerva r)) ↔ ∀ α ∈ cube n, ballEigenvalue n r α ≠ 0) ∧
    ((∃ B, ProductIsIdentity (cube n) (kanerva r) B) ↔ ∀ α ∈ cube n, ballEigenvalue n r α ≠ 0) := by
  refine ⟨⟨fun ⟨_, h⟩ => ballEigenvalue_ne_zero h, ?_⟩, fun ⟨B, h⟩ => ?_, ?_⟩
  · exact fun h => ⟨_, fun x hx z hz => (areInverse_of_ne_zero h x hx z hz).2⟩
  · -- A is symmetric, so the transpose of a right inverse is a left inverse.
    refine ballEigenvalue_ne_zero (B := fun x y => B y x) fun x hx z hz => ?_
    simp only [eq_comm (a := x), ← h z hz x hx]
    exact sum_congr fun y _ => by simp only [kanerva, distance_comm y z, Rat.mul_comm]
  · exact fun h => ⟨_, fun x hx z hz => (areInverse_of_ne_zero h x hx z hz).1⟩

variable (n r : Nat) (B : List Bool → List Bool → Rat)
  (h : ProductIsIdentity (cube n) B (kanerva r))
include h

/-- **EQ 86 and 168.** Any left inverse is the matrix of EQ 86, which is a two-sided inverse. -/
theorem inverse_closed_form :
    (∀ x ∈ cube n, ∀ y ∈ cube n, B x y = inverseAtDistance n r (distance x y)) ∧
    AreInverse (cube n) (kanerva r) (kanervaInverse n r) := by
  have inverse := areInverse_of_ne_zero (ballEigenvalue_ne_zero h)
  refine ⟨fun x hx z hz => ?_, inverse⟩
  refine Eq.trans ?_ (apply_left_inverse (nodup_cube n) h (kanervaInverse n r · z) hx)
  rw [← (sum_single (nodup_cube n) z (B x)).trans (if_pos hz)]
  exact sum_congr fun y hy => by
    rw [(inverse y hy z hz).1, Rat.mul_comm]; simp only [eq_comm (a := z)]

/-- **EQ 80.** The factor 2⁻ⁿ normalises the two Hadamard vectors. -/
theorem inverse_spectral_sum : ∀ x ∈ cube n, ∀ y ∈ cube n,
    B x y = (2 ^ n : Rat)⁻¹ *
      ∑ α ∈ cube n, (hadamard α x * hadamard α y : Rat) / ballEigenvalue n r α := by
  intro x hx y hy
  rw [(inverse_closed_form n r B h).1 x hx y hy, ← kanervaInverse,
    kanervaInverse_spectral n r x hx y hy]
  exact congrArg _ (sum_congr fun α hα => by rw [ballEigenvalue_eq hα])

/-- **EQ 81.** `eigenvalue n r w` is its denominator. -/
theorem inverse_by_weight : ∀ x ∈ cube n, ∀ y ∈ cube n,
    B x y = (2 ^ n : Rat)⁻¹ *
      ∑ α ∈ cube n, (((-1) ^ (dot α x + dot α y) : Int) : Rat) / eigenvalue n r (weight α) ∧
    B x y = (2 ^ n : Rat)⁻¹ * ∑ w ∈ upTo n,
      ((∑ α ∈ labels n w, (-1) ^ (dot α x + dot α y) : Int) : Rat) / eigenvalue n r w := by
  intro x hx y hy
  have sign (α) : (-1) ^ (dot α x + dot α y) = hadamard α x * hadamard α y := Int.pow_add ..
  rw [(inverse_closed_form n r B h).1 x hx y hy, ← kanervaInverse,
    kanervaInverse_spectral n r x hx y hy]
  simp only [sign, Rat.intCast_mul, true_and, cast_sum, Rat.div_def, sum_mul]
  simp only [labels, sum_filter, decide_eq_true_eq]
  rw [sum_comm]
  exact congrArg _ (sum_congr fun α hα => by rw [sum_upTo_single, if_pos (weight_le hα)])

/-- **EQ 88.** Each of its lines equals 1. -/
theorem inverse_diagonal : ∀ x ∈ cube n,
    ∑ y ∈ cube n, kanervaInverse n r x y * kanerva r y x = 1 ∧
    ∑ d ∈ upTo n, ∑ y ∈ (cube n).filter (distance x · = d),
      kanervaInverse n r x y * kanerva r y x = 1 ∧
    ∑ d ∈ upTo n, inverseAtDistance n r d * step d r *
      (∑ _ ∈ (cube n).filter (distance x · = d), 1) = 1 ∧
    ∑ d ∈ upTo r, choose n d * inverseAtDistance n r d = 1 ∧
    (2 ^ n : Rat)⁻¹ * ∑ w ∈ upTo n, (choose n w : Rat) = 1 := by
  intro x hx
  have first := (((inverse_closed_form n r B h).2 x hx x hx).2).trans (if_pos rfl)
  have second : ∑ d ∈ upTo n, ∑ y ∈ (cube n).filter (distance x · = d),
      kanervaInverse n r x y * kanerva r y x = 1 := by
    simp only [sum_filter, decide_eq_true_eq]
    rw [sum_comm, ← first]
    exact sum_congr fun y _ => by rw [sum_upTo_single, if_pos (distance_le hx y)]
  have shell_size (d : Nat) : ∑ y ∈ cube n, shell d x y = choose n d := by
    have ones (y) (hy : y ∈ cube n) : hadamard (zeros n) y = 1 := by
      rw [hadamard_comm, (at_zeros hy).2]
    have row := (hadamard_eigenvectors n d _ (zeros_mem n)).1 x hx
    rwa [shellEigenvalue_zeros, ones x hx, Int.mul_one,
      sum_congr fun y hy => by rw [ones y hy, Int.mul_one]] at row
  refine ⟨first, second, Eq.trans (sum_congr fun d _ => ?_) second, Eq.trans ?_ first, ?_⟩
  · rw [mul_sum]
    refine sum_congr fun y hy => ?_
    obtain rfl : distance x y = d := by simpa using (List.mem_filter.mp hy).2
    rw [Rat.mul_one, kanerva_eq_step, distance_comm y x, kanervaInverse]
  · simp only [kanerva_eq_step, distance_comm _ x, step_eq_sum, cast_sum, mul_sum]
    rw [sum_comm]
    refine sum_congr fun d _ => ?_
    rw [← Rat.intCast_natCast, ← shell_size, cast_sum, sum_mul]
    refine sum_congr fun y _ => ?_
    by_cases hd : distance x y = d <;> simp [shell_natCast, kanervaInverse, hd]
  · have total := g_powers n (1 : Rat) _ (zeros_mem n)
    simp only [g, shellEigenvalue_zeros, weight_zeros, Lean.Grind.Semiring.one_pow] at total
    have two : (1 + 1 : Rat) = 2 := by grind
    simp [two, Rat.intCast_natCast] at total
    rw [total, Rat.inv_mul_cancel _ (Rat.ne_of_gt (Rat.pow_pos (by decide)))]

end Danforth
