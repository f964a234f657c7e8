import Sums
/-! # The coefficients of EQ 68 obey the recurrence of EQ 61 -/
namespace Danforth

@[simp] theorem choose_zero (n : Nat) : choose n 0 = 1 := by cases n <;> rfl

theorem choose_pos {n j : Nat} (h : j ≤ n) : 0 < choose n j := by
  fun_induction choose n j <;> omega

@[simp] theorem C_zero (a b : Nat) : C 0 a b = 1 := by simp [C, sum_upTo_zero]

/-- EQ 76. -/
theorem C_weight_zero (ρ a : Nat) : C ρ a 0 = choose a ρ := by
  cases ρ with
  | zero => simp
  | succ ρ => rw [C, sum_upTo_first, sum_eq_zero (by simp [choose])]; simp

/-- EQ 61 when the new bit of the label is 0. -/
theorem C_succ_left (ρ a b : Nat) : C (ρ + 1) (a + 1) b = C (ρ + 1) a b + C ρ a b := by
  simp only [C, sum_upTo_last, Nat.sub_self, choose_zero]
  rw [Int.add_right_comm, ← sum_add]
  congr 1
  refine sum_congr fun j hj => ?_
  rw [Nat.sub_add_comm (mem_upTo.mp hj), choose]
  grind

/-- EQ 61 when the new bit of the label is 1. -/
theorem C_succ_right (ρ a b : Nat) : C (ρ + 1) a (b + 1) = C (ρ + 1) a b - C ρ a b := by
  suffices C (ρ + 1) a (b + 1) + C ρ a b = C (ρ + 1) a b by omega
  simp only [C, sum_upTo_first, Nat.add_sub_add_right, choose_zero]
  rw [Int.add_assoc, ← sum_add]
  congr 1
  refine sum_congr fun j _ => ?_
  rw [choose]
  grind

end Danforth
