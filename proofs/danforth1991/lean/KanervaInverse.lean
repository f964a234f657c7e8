import Reciprocity
/-! # EQ 86 inverts Kanerva's rule whenever no eigenvalue is zero -/
namespace Danforth

/-- EQ 86 is the spectral sum over all labels. -/
theorem kanervaInverse_spectral (n r : Nat) : ∀ x ∈ cube n, ∀ y ∈ cube n,
    kanervaInverse n r x y = (2 ^ n : Rat)⁻¹ *
      ∑ α ∈ cube n, (hadamard α x * hadamard α y : Rat) / eigenvalue n r (weight α) := by
  intro x hx y hy
  have binomial : (choose n (distance x y) : Rat) ≠ 0 := by
    simpa using Nat.ne_of_gt (choose_pos (distance_le hx y))
  have term (w : Nat) :
      (choose n w : Rat) *
          (C (distance x y) (n - w) w / (choose n (distance x y) * eigenvalue n r w))
        = ∑ α ∈ cube n,
          if weight α = w then (hadamard α x * hadamard α y : Rat) / eigenvalue n r w else 0 := by
    have eq85 := congrArg (Int.cast : Int → Rat) (reciprocity n w (distance x y))
    simp only [Rat.intCast_mul, Rat.intCast_natCast] at eq85
    calc _ = (C w (n - distance x y) (distance x y) : Rat) * (eigenvalue n r w : Rat)⁻¹ := by
          rw [Rat.div_def, ← Rat.mul_assoc, eq85, Rat.inv_mul_rev]
          grind
      _ = _ := by
          rw [← sum_over_weight n w x hx y hy, cast_sum, sum_mul]
          refine sum_congr fun α _ => ?_
          by_cases h : weight α = w <;> simp [ofWeight, h, Rat.div_def]
  refine congrArg (_ * ·) ((sum_congr fun w _ => term w).trans ?_)
  rw [sum_comm]
  exact sum_congr fun α hα => by rw [sum_upTo_single, if_pos (weight_le hα)]

theorem kanerva_mul_inverse (n r : Nat) (nonzero : ∀ w ≤ n, eigenvalue n r w ≠ 0) :
    ∀ x ∈ cube n, ∀ z ∈ cube n,
      ∑ y ∈ cube n, kanerva r x y * kanervaInverse n r y z = if x = z then 1 else 0 := by
  intro x hx z hz
  calc ∑ y ∈ cube n, kanerva r x y * kanervaInverse n r y z
      = ∑ y ∈ cube n, ∑ α ∈ cube n, kanerva r x y * hadamard α y *
          ((2 ^ n : Rat)⁻¹ * hadamard α z / eigenvalue n r (weight α)) := by
        refine sum_congr fun y hy => ?_
        rw [kanervaInverse_spectral n r y hy z hz, mul_sum, mul_sum]
        exact sum_congr fun α _ => by grind
    _ = ∑ α ∈ cube n, (2 ^ n : Rat)⁻¹ * (hadamard x α * hadamard z α : Int) := by
        rw [sum_comm]
        refine sum_congr fun α hα => ?_
        have : (eigenvalue n r (weight α) : Rat) ≠ 0 := by simpa using nonzero _ (weight_le hα)
        rw [← sum_mul, kanerva_eigenvectors n r α hα x hx, hadamard_comm x, hadamard_comm z,
          Rat.intCast_mul]
        grind
    _ = if x = z then 1 else 0 := by
        have : (2 ^ n : Rat) ≠ 0 := Rat.ne_of_gt (Rat.pow_pos (by decide))
        rw [← mul_sum, ← cast_sum, hadamard_orthogonal n x hx z hz]
        split <;> simp [Rat.inv_mul_cancel _ this]

/-- **EQ 86.** -/
theorem kanerva_inverse (n r : Nat) (nonzero : ∀ w ≤ n, eigenvalue n r w ≠ 0) :
    AreInverse (cube n) (kanerva r) (kanervaInverse n r) :=
  areInverse_of_symmetric (fun x y => by simp only [kanerva, distance_comm x y])
    (fun x y => by simp only [kanervaInverse, distance_comm x y]) (kanerva_mul_inverse n r nonzero)

end Danforth
