import Coefficients
/-! # Hadamard vectors are orthogonal eigenvectors of the shells -/
namespace Danforth

/-! ## One bit at a time -/

theorem mem_cube {x : List Bool} {n : Nat} : x ∈ cube n ↔ x.length = n := by
  simp [cube, mem_words]

theorem sum_cube_succ {R : Type} [Lean.Grind.CommRing R] (n : Nat) (f : List Bool → R) :
    sum (cube (n + 1)) f = ∑ x ∈ cube n, f (false :: x) + ∑ x ∈ cube n, f (true :: x) := by
  simp [cube, sum_words_succ, Lean.Grind.Semiring.add_zero]

theorem distance_cons (a b : Bool) (x y : List Bool) :
    distance (a :: x) (b :: y) = distance x y + if a = b then 0 else 1 := by
  simp [distance, List.countP_cons]

theorem weight_cons (a : Bool) (α : List Bool) :
    weight (a :: α) = weight α + if a then 1 else 0 := by
  simp [weight, List.count_cons]

/-- EQ 60. -/
theorem hadamard_cons (a b : Bool) (α x : List Bool) :
    hadamard (a :: α) (b :: x) = if a && b then -hadamard α x else hadamard α x := by
  cases a <;> cases b <;> simp [hadamard, dot, Int.pow_succ]

theorem weight_le {α : List Bool} {n : Nat} (h : α ∈ cube n) : weight α ≤ n :=
  mem_cube.mp h ▸ List.count_le_length

theorem distance_le {x : List Bool} {n : Nat} (h : x ∈ cube n) (y : List Bool) :
    distance x y ≤ n :=
  Nat.le_trans List.countP_le_length (by grind [mem_cube])

theorem distance_comm (x y : List Bool) : distance x y = distance y x := by
  induction x generalizing y <;> cases y <;> first | rfl | grind [distance_cons]

theorem hadamard_comm (α x : List Bool) : hadamard α x = hadamard x α := by
  induction α generalizing x <;> cases x <;> first | rfl | grind [hadamard_cons]

theorem shell_natCast (ρ : Nat) (x y : List Bool) :
    shell ρ x y = if distance x y = ρ then 1 else 0 := by
  simp only [shell, Int.natCast_inj]

theorem step_eq_sum (r : Nat) (x y : List Bool) :
    step (distance x y) r = ∑ ρ ∈ upTo r, shell (ρ : Nat) x y := by
  simp only [shell_natCast, step]
  rw [sum_upTo_single r _ fun _ => (1 : Int)]

theorem kanerva_eq_step (r : Nat) (x y : List Bool) : kanerva r x y = step (distance x y) r := by
  simp only [kanerva, step]
  split <;> rfl

theorem zeros_mem (n : Nat) : zeros n ∈ cube n := by simp [mem_cube, zeros]

theorem weight_zeros (n : Nat) : weight (zeros n) = 0 := by
  simp [zeros, weight, List.count_replicate]

/-- The distance from the origin is the weight, and every Hadamard vector is 1 there. -/
theorem at_zeros {n : Nat} {x : List Bool} (hx : x ∈ cube n) :
    distance x (zeros n) = weight x ∧ hadamard x (zeros n) = 1 := by
  obtain rfl := mem_cube.mp hx
  clear hx
  unfold zeros
  induction x with
  | nil => exact ⟨rfl, rfl⟩
  | cons a x ih =>
    cases a <;> simp [List.replicate_succ, distance_cons, weight_cons, hadamard_cons, ih]

/-! ## The eigenvalue problem -/

/-- S(n, ρ) Ψ_α = K_ρ(‖α‖; n) Ψ_α, entry by entry. -/
theorem shell_mul_hadamard (n ρ : Nat) : ∀ α ∈ cube n, ∀ x ∈ cube n,
    ∑ y ∈ cube n, shell ρ x y * hadamard α y = krawtchouk n ρ (weight α) * hadamard α x := by
  simp only [shell_natCast]
  induction n generalizing ρ with
  | zero =>
    cases ρ <;> simp [cube, words, distance, weight, krawtchouk, C_weight_zero, choose]
  | succ n ih =>
    intro _ first _ second
    obtain ⟨a, -, α, hα, rfl⟩ := mem_words_succ first
    obtain ⟨b, -, x, hx, rfl⟩ := mem_words_succ second
    have ih := fun ρ => ih ρ α hα x hx
    have zero_count := Nat.sub_add_comm (m := 1) (weight_le hα)
    simp only [krawtchouk] at ih ⊢
    simp only [sum_cube_succ, distance_cons, hadamard_cons, weight_cons]
    cases a <;> cases b <;> cases ρ <;>
      simp [Int.mul_neg, ih, zero_count, C_succ_left, C_succ_right] <;> grind

/-- A(n, r) Ψ_α = Λ_α(n, r) Ψ_α, entry by entry. -/
theorem kanerva_eigenvectors (n r : Nat) : ∀ α ∈ cube n, ∀ x ∈ cube n,
    ∑ y ∈ cube n, kanerva r x y * hadamard α y = eigenvalue n r (weight α) * hadamard α x := by
  intro α hα x hx
  simp only [kanerva_eq_step, step_eq_sum, ← Rat.intCast_mul, ← cast_sum, eigenvalue, sum_mul]
  rw [sum_comm, sum_congr fun ρ _ => shell_mul_hadamard n ρ α hα x hx]

/-- The 2ⁿ vectors are orthogonal and not zero, so they are a basis. -/
theorem hadamard_orthogonal (n : Nat) : ∀ α ∈ cube n, ∀ β ∈ cube n,
    ∑ x ∈ cube n, hadamard α x * hadamard β x = if α = β then 2 ^ n else 0 := by
  induction n with
  | zero => simp [cube, words, hadamard, dot]
  | succ n ih =>
    intro _ first _ second
    obtain ⟨a, -, α, hα, rfl⟩ := mem_words_succ first
    obtain ⟨b, -, β, hβ, rfl⟩ := mem_words_succ second
    simp only [sum_cube_succ, hadamard_cons]
    cases a <;> cases b <;> simp [Int.mul_neg, Int.neg_mul, ih α hα β hβ] <;> grind

end Danforth
