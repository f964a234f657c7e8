/-!
# The definitions of Danforth's report (RIACS TR 91.03), sections 5 to 7

Every theorem in this directory is stated in these terms. A point is the list of its coordinates,
with coordinate n first, so `a :: α` is the report's αₙα'. A matrix is a function of two points.
`Nat` subtraction stops at zero, and `Rat` has `x / 0 = 0`. Core Lean has no real numbers, so a
statement about them is made for every commutative ring `R`.
-/
namespace Danforth

/-! ## Notation that core Lean lacks -/

def sum {ι R : Type} [Add R] [OfNat R 0] (indices : List ι) (term : ι → R) : R :=
  indices.foldr (fun i rest => term i + rest) 0

scoped notation "∑ " i:max " ∈ " indices ", " term:67 => sum indices fun i => term

def product {ι R : Type} [Mul R] [OfNat R 1] (indices : List ι) (factor : ι → R) : R :=
  indices.foldr (fun i rest => factor i * rest) 1

scoped notation "∏ " i:max " ∈ " indices ", " factor:67 => product indices fun i => factor

/-- 0, 1, ..., n. -/
def upTo (n : Nat) : List Nat := List.range (n + 1)

/-- The binomial coefficient, by Pascal's triangle. It is zero past the end of a row. -/
def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => choose n k + choose n (k + 1)

/-- Every string of `n` letters, once each (`mem_words`, `nodup_words`). -/
def words {Letter : Type} (alphabet : List Letter) : Nat → List (List Letter)
  | 0 => [[]]
  | n + 1 => alphabet.flatMap fun letter => (words alphabet n).map (letter :: ·)

/-- The matrices `A` and `B`, with a row and a column for each point, have `AB = I`. -/
abbrev ProductIsIdentity {Point R : Type} [DecidableEq Point] [Add R] [Mul R] [OfNat R 0]
    [OfNat R 1] (points : List Point) (A B : Point → Point → R) : Prop :=
  ∀ x ∈ points, ∀ z ∈ points, ∑ y ∈ points, A x y * B y z = if x = z then 1 else 0

/-- The matrices `A` and `B`, with a row and a column for each point, have `AB = BA = I`. -/
abbrev AreInverse {Point R : Type} [DecidableEq Point] [Add R] [Mul R] [OfNat R 0] [OfNat R 1]
    (points : List Point) (A B : Point → Point → R) : Prop :=
  ∀ x ∈ points, ∀ z ∈ points,
    ∑ y ∈ points, A x y * B y z = (if x = z then 1 else 0) ∧
    ∑ y ∈ points, B x y * A y z = (if x = z then 1 else 0)

/-! ## Section 6: the Kanerva model -/

/-- {0, 1}ⁿ. -/
def cube (n : Nat) : List (List Bool) := words [false, true] n

/-- Hamming weight ‖α‖: the number of bits equal to 1. -/
def weight (α : List Bool) : Nat := α.count true

/-- The string of `n` zeros. -/
def zeros (n : Nat) : List Bool := .replicate n false

/-- The labels α with ‖α‖ = w. -/
def labels (n w : Nat) : List (List Bool) := (cube n).filter (weight · = w)

/-- Hamming distance: the number of coordinates where two strings differ. -/
def distance (x y : List Bool) : Nat := (x.zip y).countP fun (a, b) => a != b

/-- The inner product αᵀx: the number of coordinates where both strings have a 1. -/
def dot (α x : List Bool) : Nat := (α.zip x).countP fun (a, b) => a && b

/-- EQ 40: Kanerva's activation rule A(n, r). -/
def kanerva (r : Nat) (x y : List Bool) : Rat := if distance x y ≤ r then 1 else 0

/-- EQ 41: the rule as a function f(ρ, r) of the distance. -/
def step (ρ r : Nat) : Int := if ρ ≤ r then 1 else 0

/-- EQ 29 and 43: the shell operator S(n, ρ), for any integer ρ. -/
def shell (ρ : Int) (x y : List Bool) : Int := if distance x y = ρ then 1 else 0

/-- EQ 46: Ψ±(n) from Ψ(n - 1), with `c` for the factor 1/√2 and `s` for the sign. -/
def extend {R : Type} [Mul R] (c s : R) (Ψ : List Bool → R) (x : List Bool) : R :=
  c * if x.headD false then s * Ψ x.tail else Ψ x.tail

/-- EQ 57 without its constant factor 1/√(2ⁿ): the Hadamard vector with label α. -/
def hadamard (α x : List Bool) : Int := (-1) ^ dot α x

/-- λ_α(n, ρ), from EQ 39: the entry of S(n, ρ) Ψ_α at the origin, where Ψ_α is 1.
`hadamard_eigenvectors` shows that it is the eigenvalue. -/
def shellEigenvalue (n : Nat) (ρ : Int) (α : List Bool) : Int :=
  ∑ y ∈ cube n, shell ρ (zeros n) y * hadamard α y

/-- Λ_α(n, r): the entry of A(n, r) Ψ_α at the origin.
`ballEigenvalue_sum` shows that it is the eigenvalue. -/
def ballEigenvalue (n r : Nat) (α : List Bool) : Int :=
  ∑ y ∈ cube n, step (distance (zeros n) y) r * hadamard α y

attribute [local instance] Lean.Grind.Ring.intCast in
/-- EQ 63: the generating function g_α(n, t). -/
def g {R : Type} [Lean.Grind.CommRing R] (n : Nat) (α : List Bool) (t : R) : R :=
  ∑ ρ ∈ upTo n, (shellEigenvalue n (ρ : Nat) α : R) * t ^ ρ

/-- EQ 68: the expansion coefficient C_ρ(a, b). -/
def C (ρ a b : Nat) : Int := ∑ k ∈ upTo ρ, (-1) ^ k * choose a (ρ - k) * choose b k

/-- The right side of EQ 69 for a label of weight `w`: the Krawtchouk polynomial K_ρ(w; n). -/
def krawtchouk (n ρ w : Nat) : Int := C ρ (n - w) w

/-- The right side of EQ 71 for a label of weight `w`. -/
def eigenvalue (n r w : Nat) : Int := ∑ ρ ∈ upTo r, krawtchouk n ρ w

/-- EQ 72: the parity operator π. -/
def parity (a : Int) : Int := if a % 2 = 0 then 1 else -1

/-- The right side of EQ 78, with `n` and `ρ` padded to `width` bits. -/
def parityByBits (width n ρ : Nat) : Int :=
  if ~~~BitVec.ofNat width n &&& BitVec.ofNat width ρ = 0 then -1 else 1

/-- The product over i of (-1)^(αᵢ(xᵢ - yᵢ)) in EQ 82 and 84, with (-1)⁻¹ written as (-1)¹. -/
def signProduct (α x y : List Bool) : Int :=
  ∏ (a, b, c) ∈ α.zip (x.zip y), (-1) ^ (a.toNat * (b.toNat - c.toNat) : Int).natAbs

/-- The right side of EQ 86. -/
def inverseAtDistance (n r d : Nat) : Rat :=
  (2 ^ n : Rat)⁻¹ * ∑ w ∈ upTo n,
    (choose n w : Rat) * (C d (n - w) w / (choose n d * (∑ ρ ∈ upTo r, C ρ (n - w) w : Int)))

/-- EQ 86 and 87: the inverse of the Kanerva model. -/
def kanervaInverse (n r : Nat) (x y : List Bool) : Rat := inverseAtDistance n r (distance x y)

/-! ## Section 7: the Selected-Coordinate Design -/

/-- {-1, 0, 1}ⁿ. -/
def ternary (n : Nat) : List (List Int) := words [-1, 0, 1] n

/-- EQ 89: the activation rule. -/
def scd (x y : List Int) : Int := if (x.zip y).all fun (a, b) => a * b ≥ 0 then 1 else 0

/-- EQ 105: A⁻¹(1), with its rows and columns in the order -1, 0, 1. -/
def oneBitInverse (a b : Int) : Int :=
  [[0, 1, -1], [1, -1, 1], [-1, 1, 0]][(a + 1).toNat]![(b + 1).toNat]!

/-- EQ 107: k_t, the number of coordinates where |xᵢ + yᵢ| = t. -/
def k (t : Nat) (x y : List Int) : Nat := (x.zip y).countP fun (a, b) => t = (a + b).natAbs

/-- EQ 106: the inverse, with 0⁰ = 1. -/
def scdInverse (x y : List Int) : Int := (-1) ^ k 0 x y * 1 ^ k 1 x y * 0 ^ k 2 x y

end Danforth
