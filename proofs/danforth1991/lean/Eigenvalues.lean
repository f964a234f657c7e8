import Shells
/-! # The eigenvalues and their generating function (EQ 39, 57, 61 to 71 and 76) -/
namespace Danforth

/-- **EQ 61.** -/
theorem shellEigenvalue_recurrence (n : Nat) (ρ : Int) (a : Bool) (α : List Bool) :
    shellEigenvalue (n + 1) ρ (a :: α)
      = shellEigenvalue n ρ α + (-1) ^ a.toNat * shellEigenvalue n (ρ - 1) α := by
  simp only [shellEigenvalue, zeros, List.replicate_succ, sum_cube_succ, shell_blocks]
  cases a <;> simp [hadamard_cons, Int.mul_neg]

theorem shell_outside {n : Nat} {ρ : Int} (h : ρ < 0 ∨ n < ρ) {x : List Bool} (hx : x ∈ cube n)
    (y : List Bool) : shell ρ x y = 0 :=
  if_neg (by have := distance_le hx y; omega)

/-- **EQ 62.** -/
theorem shellEigenvalue_outside (n : Nat) (ρ : Int) (α : List Bool) (h : ρ < 0 ∨ n < ρ) :
    shellEigenvalue n ρ α = 0 := by
  simp [shellEigenvalue, shell_outside h (zeros_mem n)]

/-- **EQ 69.** -/
theorem shellEigenvalue_closed_form (n ρ : Nat) : ∀ α ∈ cube n,
    shellEigenvalue n ρ α = C ρ (n - weight α) (weight α) := by
  intro α hα
  rw [shellEigenvalue, shell_mul_hadamard n ρ α hα _ (zeros_mem n), (at_zeros hα).2, Int.mul_one]
  rfl

/-- **EQ 39 and 57.** The Hadamard vectors are an orthogonal basis of eigenvectors of every shell,
and each has the squared norm 2ⁿ. -/
theorem hadamard_eigenvectors (n : Nat) (ρ : Int) : ∀ α ∈ cube n,
    (∀ x ∈ cube n,
      ∑ y ∈ cube n, shell ρ x y * hadamard α y = shellEigenvalue n ρ α * hadamard α x) ∧
    ∀ β ∈ cube n, ∑ x ∈ cube n, hadamard α x * hadamard β x = if α = β then 2 ^ n else 0 := by
  refine fun α hα => ⟨fun x hx => ?_, hadamard_orthogonal n α hα⟩
  by_cases h : ρ < 0
  · simp [shellEigenvalue_outside n ρ α (.inl h), shell_outside (.inl h) hx]
  · obtain ⟨ρ, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.not_lt.mp h)
    rw [shellEigenvalue_closed_form n ρ α hα, shell_mul_hadamard n ρ α hα x hx]
    rfl

/-- **EQ 76.** -/
theorem shellEigenvalue_zeros (n ρ : Nat) : shellEigenvalue n ρ (zeros n) = choose n ρ := by
  rw [shellEigenvalue_closed_form n ρ _ (zeros_mem n), weight_zeros, C_weight_zero, Nat.sub_zero]

theorem ballEigenvalue_eq {n : Nat} {α : List Bool} (hα : α ∈ cube n) (r : Nat) :
    ballEigenvalue n r α = eigenvalue n r (weight α) := by
  simp only [ballEigenvalue, step_eq_sum, sum_mul]
  rw [sum_comm]
  exact sum_congr fun ρ _ => shellEigenvalue_closed_form n ρ α hα

/-- **EQ 70.** Λ_α(n, r) is the eigenvalue of A(n, r), and is the sum of those of the shells. -/
theorem ballEigenvalue_sum (n r : Nat) : ∀ α ∈ cube n,
    (∀ x ∈ cube n,
      ∑ y ∈ cube n, kanerva r x y * hadamard α y = ballEigenvalue n r α * hadamard α x) ∧
    ballEigenvalue n r α = ∑ ρ ∈ upTo r, shellEigenvalue n (ρ : Nat) α := by
  intro α hα
  rw [ballEigenvalue_eq hα]
  exact ⟨kanerva_eigenvectors n r α hα,
    sum_congr fun ρ _ => (shellEigenvalue_closed_form n ρ α hα).symm⟩

/-- **EQ 71.** -/
theorem ballEigenvalue_closed_form (n r : Nat) : ∀ α ∈ cube n,
    ballEigenvalue n r α = ∑ ρ ∈ upTo r, ∑ j ∈ upTo ρ,
      (-1 : Int) ^ j * choose (n - weight α) (ρ - j) * choose (weight α) j :=
  fun _ hα => ballEigenvalue_eq hα r

/-! ## The generating function -/

attribute [local instance] Lean.Grind.Ring.intCast
variable {R : Type} [Lean.Grind.CommRing R]

/-- **EQ 64 and 65.** -/
theorem g_recurrence (n : Nat) (a : Bool) (α : List Bool) (t : R) :
    g (n + 1) (a :: α) t = g n α t + (-1) ^ a.toNat * t * g n α t ∧
    g (n + 1) (a :: α) t = (1 + (-1) ^ a.toNat * t) * g n α t := by
  have same : ∑ ρ ∈ upTo (n + 1), (shellEigenvalue n (ρ : Nat) α : R) * t ^ ρ = g n α t := by
    rw [sum_upTo_last, shellEigenvalue_outside n _ α (by omega), ← g]
    grind
  have shifted :
      ∑ ρ ∈ upTo (n + 1), (shellEigenvalue n ((ρ : Nat) - 1) α : R) * t ^ ρ = t * g n α t := by
    rw [sum_upTo_first, shellEigenvalue_outside n _ α (by omega), g, mul_sum,
      Lean.Grind.Ring.intCast_zero, Lean.Grind.Semiring.zero_mul, Lean.Grind.AddCommMonoid.zero_add]
    refine sum_congr fun ρ _ => ?_
    rw [show ((ρ + 1 : Nat) : Int) - 1 = ρ by omega, Lean.Grind.Semiring.pow_succ]
    grind
  suffices g (n + 1) (a :: α) t = g n α t + (-1) ^ a.toNat * (t * g n α t) by grind
  rw [← shifted, ← same, mul_sum, ← sum_add]
  refine sum_congr fun ρ _ => ?_
  rw [shellEigenvalue_recurrence]
  cases a <;> simp <;> grind

/-- **EQ 66.** -/
theorem g_product (n : Nat) (t : R) : ∀ α ∈ cube n,
    g n α t = ∏ a ∈ α, (1 + (-1) ^ a.toNat * t) := by
  induction n with
  | zero =>
    have : shellEigenvalue 0 0 [] = 1 := rfl
    simp [cube, words, g, sum_upTo_zero, this]
    grind
  | succ n ih =>
    intro _ member
    obtain ⟨a, -, α, hα, rfl⟩ := mem_words_succ member
    rw [(g_recurrence n a α t).2, ih α hα, product_cons]

/-- **EQ 67.** -/
theorem g_powers (n : Nat) (t : R) : ∀ α ∈ cube n,
    g n α t = (1 - t) ^ weight α * (1 + t) ^ (n - weight α) := by
  induction n with
  | zero =>
    intro α hα
    rw [g_product 0 t α hα, List.length_eq_zero_iff.mp (mem_cube.mp hα)]
    simp [weight]
    grind
  | succ n ih =>
    intro _ member
    obtain ⟨a, -, α, hα, rfl⟩ := mem_words_succ member
    have zero_count := Nat.sub_add_comm (m := 1) (weight_le hα)
    rw [(g_recurrence n a α t).2, ih α hα, weight_cons]
    cases a <;> simp [zero_count, Lean.Grind.Semiring.pow_succ] <;> grind

end Danforth
