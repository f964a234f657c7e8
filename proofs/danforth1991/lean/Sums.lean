import Definitions
/-! # Finite sums in a commutative ring, and sums over all strings of a given length -/
namespace Danforth

variable {ι κ R : Type} [Lean.Grind.CommRing R]

@[simp] theorem sum_nil {R : Type} [Add R] [OfNat R 0] (f : ι → R) : sum [] f = 0 := rfl

@[simp] theorem sum_cons {R : Type} [Add R] [OfNat R 0] (i : ι) (s : List ι) (f : ι → R) :
    sum (i :: s) f = f i + sum s f := rfl

theorem sum_congr {R : Type} [Add R] [OfNat R 0] {s : List ι} {f g : ι → R}
    (h : ∀ i ∈ s, f i = g i) : sum s f = sum s g := by
  induction s <;> simp_all

theorem sum_eq_zero {s : List ι} {f : ι → R} (h : ∀ i ∈ s, f i = 0) : sum s f = 0 := by
  induction s <;> grind [sum_nil, sum_cons]

theorem sum_add (s : List ι) (f g : ι → R) : ∑ i ∈ s, (f i + g i) = sum s f + sum s g := by
  induction s <;> grind [sum_nil, sum_cons]

theorem mul_sum (c : R) (s : List ι) (f : ι → R) : c * sum s f = ∑ i ∈ s, c * f i := by
  induction s <;> grind [sum_nil, sum_cons]

theorem sum_mul (c : R) (s : List ι) (f : ι → R) : sum s f * c = ∑ i ∈ s, f i * c := by
  induction s <;> grind [sum_nil, sum_cons]

theorem sum_append (s t : List ι) (f : ι → R) : sum (s ++ t) f = sum s f + sum t f := by
  induction s <;> grind [sum_nil, sum_cons]

theorem sum_map (s : List κ) (g : κ → ι) (f : ι → R) : sum (s.map g) f = ∑ j ∈ s, f (g j) := by
  induction s <;> simp_all

theorem sum_comm (s : List ι) (t : List κ) (f : ι → κ → R) :
    ∑ i ∈ s, ∑ j ∈ t, f i j = ∑ j ∈ t, ∑ i ∈ s, f i j := by
  induction s with
  | nil => exact (sum_eq_zero fun _ _ => rfl).symm
  | cons i s ih => simp only [sum_cons, sum_add, ih]

@[simp] theorem sum_zero (s : List ι) : ∑ _ ∈ s, (0 : Int) = 0 := sum_eq_zero fun _ _ => rfl

@[simp] theorem sum_neg (s : List ι) (f : ι → Int) : ∑ i ∈ s, -f i = -sum s f := by
  induction s <;> simp_all [Int.neg_add]

theorem cast_sum (s : List ι) (f : ι → Int) : ((sum s f : Int) : Rat) = ∑ i ∈ s, (f i : Rat) := by
  induction s <;> simp_all

@[simp] theorem product_nil {R : Type} [Mul R] [OfNat R 1] (f : ι → R) : product [] f = 1 := rfl

@[simp] theorem product_cons {R : Type} [Mul R] [OfNat R 1] (i : ι) (s : List ι) (f : ι → R) :
    product (i :: s) f = f i * product s f := rfl

theorem sum_filter (s : List ι) (p : ι → Bool) (f : ι → R) :
    sum (s.filter p) f = ∑ i ∈ s, if p i then f i else 0 := by
  induction s <;> grind [sum_nil, sum_cons]

theorem sum_single [DecidableEq ι] {s : List ι} (h : s.Nodup) (x : ι) (f : ι → R) :
    ∑ y ∈ s, (if x = y then 1 else 0) * f y = if x ∈ s then f x else 0 := by
  induction s <;> grind [sum_nil, sum_cons]

/-- If BA = I, then B(Av) = v. -/
theorem apply_left_inverse [DecidableEq ι] {s : List ι} {A B : ι → ι → R} (nodup : s.Nodup)
    (h : ProductIsIdentity s B A) (v : ι → R) {x : ι} (hx : x ∈ s) :
    ∑ y ∈ s, B x y * (∑ z ∈ s, A y z * v z) = v x := by
  refine Eq.trans ?_ ((sum_single nodup x v).trans (if_pos hx))
  simp only [mul_sum]
  rw [sum_comm]
  refine sum_congr fun z hz => ?_
  rw [← h x hx z hz, sum_mul]
  exact sum_congr fun y _ => by grind

/-- For symmetric matrices, BA is the transpose of AB. -/
theorem areInverse_of_symmetric [DecidableEq ι] {s : List ι} {A B : ι → ι → R}
    (hA : ∀ x y, A x y = A y x) (hB : ∀ x y, B x y = B y x)
    (h : ∀ x ∈ s, ∀ z ∈ s, ∑ y ∈ s, A x y * B y z = if x = z then 1 else 0) : AreInverse s A B := by
  refine fun x hx z hz => ⟨h x hx z hz, ?_⟩
  simp only [eq_comm (a := x), ← h z hz x hx]
  exact sum_congr fun y _ => by rw [hB x, hA y, Lean.Grind.CommSemiring.mul_comm]

/-! ## Sums over 0, 1, ..., n -/

theorem mem_upTo {i n : Nat} : i ∈ upTo n ↔ i ≤ n := by
  simp [upTo, Nat.lt_succ_iff]

theorem sum_upTo_zero (f : Nat → R) : sum (upTo 0) f = f 0 :=
  Lean.Grind.Semiring.add_zero _

theorem sum_upTo_last (n : Nat) (f : Nat → R) :
    sum (upTo (n + 1)) f = sum (upTo n) f + f (n + 1) := by
  rw [upTo, List.range_succ, sum_append, sum_cons, sum_nil, Lean.Grind.Semiring.add_zero, upTo]

theorem sum_upTo_first (n : Nat) (f : Nat → R) :
    sum (upTo (n + 1)) f = f 0 + ∑ i ∈ upTo n, f (i + 1) := by
  rw [upTo, List.range_succ_eq_map, sum_cons, sum_map, upTo]

theorem sum_upTo_single (n j : Nat) (f : Nat → R) :
    ∑ i ∈ upTo n, (if j = i then f i else 0) = if j ≤ n then f j else 0 := by
  induction n <;> grind [sum_upTo_zero, sum_upTo_last]

/-! ## Strings -/

/-- `words` lists exactly the strings of `n` letters... -/
theorem mem_words {alphabet x : List ι} {n : Nat} :
    x ∈ words alphabet n ↔ x.length = n ∧ ∀ a ∈ x, a ∈ alphabet := by
  induction n generalizing x <;> cases x <;> simp [words, *] <;> grind

/-- ...and none of them twice. -/
theorem nodup_words {alphabet : List ι} (h : alphabet.Nodup) (n : Nat) :
    (words alphabet n).Nodup := by
  induction n with
  | zero => simp [words]
  | succ n ih =>
    simp only [words, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
    exact ⟨fun _ _ => ih.imp (by simp), h.imp (by grind)⟩

theorem mem_words_succ {alphabet x : List ι} {n : Nat} (h : x ∈ words alphabet (n + 1)) :
    ∃ a ∈ alphabet, ∃ rest ∈ words alphabet n, a :: rest = x := by
  simpa [words] using h

theorem sum_words_succ (alphabet : List ι) (n : Nat) (f : List ι → R) :
    sum (words alphabet (n + 1)) f = ∑ a ∈ alphabet, ∑ x ∈ words alphabet n, f (a :: x) := by
  rw [words]
  generalize words alphabet n = tails
  induction alphabet with
  | nil => rfl
  | cons a rest ih => rw [List.flatMap_cons, sum_append, sum_map, sum_cons, ih]

end Danforth
