import Hadamard
/-! # The shells commute, and are built one bit at a time (EQ 33 to 35 and 42 to 49) -/
namespace Danforth

attribute [local instance] Lean.Grind.Ring.intCast

/-- **EQ 42.** -/
theorem kanerva_shell_sum (n r : Nat) : ∀ x ∈ cube n, ∀ y ∈ cube n,
    kanerva r x y = (∑ ρ ∈ upTo n, step ρ r * shell (ρ : Nat) x y : Int) := by
  intro x hx y _
  rw [kanerva_eq_step, ← (sum_upTo_single n _ (step · r)).trans (if_pos (distance_le hx y))]
  exact congrArg _ (sum_congr fun ρ _ => by rw [shell_natCast]; split <;> simp)

/-- **EQ 44.** -/
theorem shell_last_bit (ρ : Int) (a b : Bool) (x y : List Bool) :
    shell ρ (a :: x) (b :: y) = if distance [a] [b] + distance x y = ρ then 1 else 0 := by
  have : distance [] [] = 0 := rfl
  simp only [shell, distance_cons]
  grind

/-- **EQ 45.** The bits `a` and `b` select the block. -/
theorem shell_blocks (ρ : Int) (a b : Bool) (x y : List Bool) :
    shell ρ (a :: x) (b :: y) = if a = b then shell ρ x y else shell (ρ - 1) x y := by
  simp only [shell, distance_cons]
  grind

/-- **EQ 33 and 34.** -/
theorem shells_commute (n : Nat) (ρ σ : Int) : ∀ x ∈ cube n, ∀ z ∈ cube n,
    ∑ u ∈ cube n, shell ρ x u * shell σ u z = ∑ v ∈ cube n, shell σ x v * shell ρ v z := by
  induction n generalizing ρ σ with
  | zero => simp [cube, words, Int.mul_comm]
  | succ n ih =>
    intro _ first _ second
    obtain ⟨a, -, x, hx, rfl⟩ := mem_words_succ first
    obtain ⟨b, -, z, hz, rfl⟩ := mem_words_succ second
    have same := fun σ => ih ρ σ x hx z hz
    have lower := fun σ => ih (ρ - 1) σ x hx z hz
    simp only [sum_cube_succ, shell_blocks]
    cases a <;> cases b <;> simp <;> rw [same, lower] <;> omega

/-- **EQ 35.** -/
theorem intersection_counts (n : Nat) (ρ σ : Int) : ∀ x ∈ cube n, ∀ z ∈ cube n,
    ∑ u ∈ cube n, (if distance x u = ρ ∧ distance u z = σ then 1 else 0 : Int)
      = ∑ v ∈ cube n, (if distance x v = σ ∧ distance v z = ρ then 1 else 0) := by
  intro x hx z hz
  have indicator (ρ σ : Int) (u) :
      (if distance x u = ρ ∧ distance u z = σ then 1 else 0) = shell ρ x u * shell σ u z := by
    unfold shell
    grind
  simp only [indicator, shells_commute n ρ σ x hx z hz]

variable {R : Type} [Lean.Grind.CommRing R]

/-- **EQ 47**, for any two vectors. -/
theorem extend_inner_products (n : Nat) (c s : R) (hc : 2 * c ^ 2 = 1) (hs : s ^ 2 = 1)
    (Ψ Φ : List Bool → R) :
    ∑ x ∈ cube (n + 1), extend c s Ψ x * extend c s Φ x = ∑ x ∈ cube n, Ψ x * Φ x ∧
    ∑ x ∈ cube (n + 1), extend c s Ψ x * extend c (-s) Φ x = 0 := by
  simp only [sum_cube_succ, ← sum_add]
  exact ⟨sum_congr fun x _ => by simp [extend]; grind,
    sum_eq_zero fun x _ => by simp [extend]; grind⟩

/-- **EQ 46, 48 and 49.** An extension is an eigenvector, with the eigenvalue `l ± l'`. -/
theorem extend_eigenvector (n : Nat) (ρ : Int) (c s l l' : R) (hs : s ^ 2 = 1) (Ψ : List Bool → R)
    (h : ∀ x ∈ cube n, ∑ y ∈ cube n, (shell ρ x y : R) * Ψ y = l * Ψ x)
    (h' : ∀ x ∈ cube n, ∑ y ∈ cube n, (shell (ρ - 1) x y : R) * Ψ y = l' * Ψ x) :
    ∀ x ∈ cube (n + 1),
      ∑ y ∈ cube (n + 1), (shell ρ x y : R) * extend c s Ψ y = (l + s * l') * extend c s Ψ x := by
  intro _ member
  obtain ⟨a, -, x, hx, rfl⟩ := mem_words_succ member
  have factor (σ : Int) (c : R) (f : List Bool → R) :
      ∑ y ∈ cube n, (shell σ x y : R) * (c * f y) = c * ∑ y ∈ cube n, (shell σ x y : R) * f y := by
    rw [mul_sum]
    exact sum_congr fun y _ => by grind
  simp only [sum_cube_succ, shell_blocks]
  cases a <;> simp [extend, factor, h x hx, h' x hx] <;> grind

end Danforth
