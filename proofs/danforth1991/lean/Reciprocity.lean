import Hadamard
/-! # Sums over the labels of one weight: EQ 82 and 84, and EQ 85 by double counting -/
namespace Danforth

/-- The indicator of the strings of weight `w`. -/
def ofWeight (w : Nat) (α : List Bool) : Int := if weight α = w then 1 else 0

theorem sum_over_weight (n w : Nat) : ∀ x ∈ cube n, ∀ y ∈ cube n,
    ∑ α ∈ cube n, ofWeight w α * (hadamard α x * hadamard α y)
      = C w (n - distance x y) (distance x y) := by
  induction n generalizing w with
  | zero =>
    cases w <;> simp [cube, words, ofWeight, distance, weight, hadamard, dot, C_weight_zero, choose]
  | succ n ih =>
    intro _ first _ second
    obtain ⟨a, -, x, hx, rfl⟩ := mem_words_succ first
    obtain ⟨b, -, y, hy, rfl⟩ := mem_words_succ second
    have ih := fun w => ih w x hx y hy
    have agree := Nat.sub_add_comm (m := 1) (distance_le hx y)
    simp only [ofWeight] at ih ⊢
    simp only [sum_cube_succ, distance_cons, hadamard_cons, weight_cons]
    cases a <;> cases b <;> cases w <;>
      simp [Int.mul_neg, Int.neg_mul, ih, agree, C_succ_left, C_succ_right] <;> omega

theorem sum_labels (n w : Nat) (f : List Bool → Int) :
    sum (labels n w) f = ∑ α ∈ cube n, ofWeight w α * f α := by
  rw [labels, sum_filter]
  exact sum_congr fun α _ => by grind [ofWeight]

theorem sign_products (n : Nat) : ∀ α ∈ cube n, ∀ x ∈ cube n, ∀ y ∈ cube n,
    signProduct α x y = hadamard α x * hadamard α y ∧
    ∏ (a, b, c) ∈ α.zip (x.zip y), (-1) ^ (a.toNat * (b.toNat + c.toNat)) = signProduct α x y := by
  induction n with
  | zero => decide
  | succ n ih =>
    intro _ first _ second _ third
    obtain ⟨a, -, α, hα, rfl⟩ := mem_words_succ first
    obtain ⟨b, -, x, hx, rfl⟩ := mem_words_succ second
    obtain ⟨c, -, y, hy, rfl⟩ := mem_words_succ third
    have ih := ih α hα x hx y hy
    simp only [signProduct, List.zip_cons_cons, product_cons, hadamard_cons] at ih ⊢
    rw [ih.2, ih.1]
    cases a <;> cases b <;> cases c <;> simp [Int.mul_neg, Int.neg_mul]

/-- **EQ 82.** -/
theorem sign_sum_factors (n w : Nat) : ∀ x ∈ cube n, ∀ y ∈ cube n,
    ∑ α ∈ labels n w, (-1) ^ (dot α x + dot α y) = ∑ α ∈ labels n w, signProduct α x y ∧
    ∑ α ∈ labels n w, (∏ (a, b, c) ∈ α.zip (x.zip y), (-1) ^ (a.toNat * (b.toNat + c.toNat)))
      = ∑ α ∈ labels n w, signProduct α x y := by
  intro x hx y hy
  have term α (hα : α ∈ labels n w) := sign_products n α (List.mem_filter.mp hα).1 x hx y hy
  exact ⟨sum_congr fun α hα => (Int.pow_add ..).trans (term α hα).1.symm,
    sum_congr fun α hα => (term α hα).2⟩

/-- **EQ 84.** Its middle member is the definition of `C`. -/
theorem sign_sum (n w : Nat) : ∀ x ∈ cube n, ∀ y ∈ cube n,
    ∑ α ∈ labels n w, signProduct α x y = C w (n - distance x y) (distance x y) := by
  intro x hx y hy
  rw [sum_labels, ← sum_over_weight n w x hx y hy]
  exact sum_congr fun α hα => by rw [(sign_products n α hα x hx y hy).1]

/-- The sum of (-1)^(αᵀx) over all α of weight `w` and all x of weight `d`. -/
theorem double_sum (n w d : Nat) :
    ∑ α ∈ cube n, ∑ x ∈ cube n, ofWeight w α * (ofWeight d x * hadamard x α)
      = choose n w * C d (n - w) w := by
  have inner (j α) (hα : α ∈ cube n) :
      ∑ x ∈ cube n, ofWeight j x * hadamard x α = C j (n - weight α) (weight α) := by
    rw [← (at_zeros hα).1, ← sum_over_weight n j α hα _ (zeros_mem n)]
    exact sum_congr fun x hx => by rw [(at_zeros hx).2, Int.mul_one]
  have count := inner w _ (zeros_mem n)
  rw [weight_zeros, C_weight_zero, Nat.sub_zero] at count
  rw [← count, sum_mul]
  refine sum_congr fun α hα => ?_
  rw [← mul_sum, inner d α hα, (at_zeros hα).2]
  grind [ofWeight]

/-- **EQ 85.** The report has w, d ≤ n; past n both sides are zero. -/
theorem reciprocity (n w d : Nat) : choose n w * C d (n - w) w = choose n d * C w (n - d) d := by
  rw [← double_sum, ← double_sum, sum_comm]
  refine sum_congr fun x _ => sum_congr fun α _ => ?_
  rw [hadamard_comm, Int.mul_left_comm]

end Danforth
