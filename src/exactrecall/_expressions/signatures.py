"""The names that a `Call` may have, with the number of arguments of each.

A function with a degree or an order takes it first, and its main argument last.
"""

VARIADIC = -1

_NAMES_BY_COUNT = {
    0: "pi euler_number imaginary_unit golden_ratio euler_gamma infinity",
    1: """
        negate sqrt exp log factorial double_factorial floor ceiling abs sign
        real_part imaginary_part conjugate argument
        sin cos tan cot sec csc sinh cosh tanh coth sech csch
        asin acos atan acot asinh acosh atanh
        gamma digamma zeta erf fibonacci lucas catalan harmonic bernoulli totient
        determinant trace transpose iverson
        norm max_norm frobenius_norm hamming_weight identity_matrix
        conjugate_transpose scalar_conjugate adjugate matrix_rank
        not is_prime
    """,
    2: """
        divide power binomial modulo
        root log_base divides bitwise_and bitwise_or bitwise_xor
        dot_product inner_product cross_product p_norm hamming_distance kronecker_product
        rising_factorial falling_factorial bernoulli_polynomial
        stirling_first_signed stirling_first_unsigned stirling_second
        bessel_j bessel_y bessel_i bessel_k legendre chebyshev_t chebyshev_u
    """,
    3: "gegenbauer krawtchouk",
    VARIADIC: "add multiply gcd lcm min max and or component",
}
ARRAY_FUNCTIONS = ("identity_matrix", "kronecker_product")
ARGUMENT_COUNTS = {
    name: count for count, names in _NAMES_BY_COUNT.items() for name in names.split()
}
"""`a - b` is add(a, negate(b)). The orders that are not evident are root(degree, x),
log_base(base, x), divides(divisor, multiple), rising_factorial(x, n), falling_factorial(x, n),
p_norm(p, x), component(array, *indices),
gegenbauer(n, a, x) and krawtchouk(k, n, x), the coefficient of t^k in (1 + t)^(n-x) (1 - t)^x.
dot_product and cross_product are the ordinary product unless both operands are vectors.
scalar_conjugate is a superscript `*`, which is refused if its operand turns out to be an array.
"""
