import Sums
/-! # EQ 106 inverts the Selected-Coordinate Design -/
namespace Danforth

theorem scd_cons (a b : Int) (x y : List Int) : scd (a :: x) (b :: y) = scd [a] [b] * scd x y := by
  by_cases h : a * b ≥ 0 <;> simp [scd, h, -List.all_eq_true]

theorem k_cons (t : Nat) (a b : Int) (x y : List Int) :
    k t (a :: x) (b :: y) = k t [a] [b] + k t x y := by
  simp [k, List.countP_cons, Nat.add_comm]

theorem scdInverse_cons (a b : Int) (x y : List Int) :
    scdInverse (a :: x) (b :: y) = scdInverse [a] [b] * scdInverse x y := by
  simp only [scdInverse, k_cons _ a b x y, Int.pow_add]
  ac_rfl

/-- The 3 × 3 case. -/
theorem one_coordinate : ∀ a ∈ [-1, 0, 1], ∀ c ∈ [-1, 0, 1],
    ∑ b ∈ [-1, 0, 1], scd [a] [b] * scdInverse [b] [c] = if a = c then 1 else 0 := by
  decide

theorem scd_mul_inverse (n : Nat) : ∀ x ∈ ternary n, ∀ z ∈ ternary n,
    ∑ y ∈ ternary n, scd x y * scdInverse y z = if x = z then 1 else 0 := by
  induction n with
  | zero => decide
  | succ n ih =>
    intro _ first _ second
    obtain ⟨a, ha, x, hx, rfl⟩ := mem_words_succ first
    obtain ⟨c, hc, z, hz, rfl⟩ := mem_words_succ second
    calc ∑ y ∈ ternary (n + 1), scd (a :: x) y * scdInverse y (c :: z)
        = (∑ b ∈ [-1, 0, 1], scd [a] [b] * scdInverse [b] [c]) *
            ∑ y ∈ ternary n, scd x y * scdInverse y z := by
          rw [ternary, sum_words_succ, sum_mul]
          refine sum_congr fun b _ => ?_
          rw [mul_sum]
          exact sum_congr fun y _ => by rw [scd_cons a b x, scdInverse_cons b c y]; ac_rfl
      _ = _ := by rw [one_coordinate a ha c hc, ih x hx z hz]; grind

theorem scd_comm (x y : List Int) : scd x y = scd y x := by
  induction x generalizing y with
  | nil => cases y <;> rfl
  | cons a x ih =>
    cases y with
    | nil => rfl
    | cons b y => rw [scd_cons a b x, scd_cons b a y, ih]; simp [scd, Int.mul_comm a]

theorem scdInverse_comm (x y : List Int) : scdInverse x y = scdInverse y x := by
  have counts (t : Nat) : k t x y = k t y x := by
    induction x generalizing y <;> cases y <;> simp_all [k, List.countP_cons, Int.add_comm]
  simp only [scdInverse, counts]

/-- **EQ 106.** -/
theorem scd_inverse (n : Nat) : AreInverse (ternary n) scd scdInverse :=
  areInverse_of_symmetric scd_comm scdInverse_comm (scd_mul_inverse n)

/-- **EQ 171**, with k₀ for its k₃. -/
theorem scd_inverse_corrected (n : Nat) :
    AreInverse (ternary n) scd fun x y => 1 ^ k 1 x y * 0 ^ k 2 x y * (-1) ^ k 0 x y := by
  have reordered (x y) : 1 ^ k 1 x y * 0 ^ k 2 x y * (-1) ^ k 0 x y = scdInverse x y := by
    rw [scdInverse]; ac_rfl
  simp only [reordered]
  exact scd_inverse n

/-- **EQ 90.** -/
theorem scd_product (x y : List Int) :
    scd x y = ∏ (a, b) ∈ x.zip y, if a * b ≥ 0 then 1 else 0 := by
  unfold scd
  induction x.zip y with
  | nil => rfl
  | cons pair rest ih =>
    rw [product_cons, ← ih]
    by_cases h : pair.1 * pair.2 ≥ 0 <;> simp [h, -List.all_eq_true]

theorem scdInverse_product (n : Nat) : ∀ x ∈ ternary n, ∀ y ∈ ternary n,
    ∏ (a, b) ∈ x.zip y, oneBitInverse a b = scdInverse x y := by
  induction n with
  | zero => decide
  | succ n ih =>
    intro _ first _ second
    obtain ⟨a, ha, x, hx, rfl⟩ := mem_words_succ first
    obtain ⟨b, hb, y, hy, rfl⟩ := mem_words_succ second
    have entry : ∀ a ∈ [-1, 0, 1], ∀ b ∈ [-1, 0, 1], scdInverse [a] [b] = oneBitInverse a b := by
      decide
    rw [scdInverse_cons, ← ih x hx y hy, entry a ha b hb]
    rfl

/-- **EQ 104 and 105.** The matrix of EQ 105 inverts A(1), and its products invert A(n). -/
theorem scd_inverse_factors (n : Nat) :
    AreInverse [-1, 0, 1] (fun a b => scd [a] [b]) oneBitInverse ∧
    AreInverse (ternary n) scd fun x y => ∏ (a, b) ∈ x.zip y, oneBitInverse a b := by
  refine ⟨by decide, fun x hx z hz => ⟨?_, ?_⟩⟩
  · rw [← (scd_inverse n x hx z hz).1]
    exact sum_congr fun y hy => congrArg (_ * ·) (scdInverse_product n y hy z hz)
  · rw [← (scd_inverse n x hx z hz).2]
    exact sum_congr fun y hy => congrArg (· * _) (scdInverse_product n x hx y hy)

/-- **EQ 108.** -/
theorem counts_sum (n : Nat) : ∀ x ∈ ternary n, ∀ y ∈ ternary n,
    n = k 0 x y + k 1 x y + k 2 x y := by
  induction n with
  | zero => decide
  | succ n ih =>
    intro _ first _ second
    obtain ⟨a, ha, x, hx, rfl⟩ := mem_words_succ first
    obtain ⟨b, hb, y, hy, rfl⟩ := mem_words_succ second
    have entry : ∀ a ∈ [-1, 0, 1], ∀ b ∈ [-1, 0, 1],
        k 0 [a] [b] + k 1 [a] [b] + k 2 [a] [b] = 1 := by decide
    have := entry a ha b hb
    have := ih x hx y hy
    simp only [k_cons _ a b x y]
    omega

end Danforth
