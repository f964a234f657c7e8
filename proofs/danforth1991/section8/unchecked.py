"""The theorems of analysis that the claims of section 8 rest on, and that no program checks."""

DOMINATED = r"dominated convergence, with $|\lambda|$ at most the area of the shell"
GAUSS = "Gauss's theorem"
FUBINI = r"Fubini's theorem, to exchange the integrals over $\rho$ and over directions"
MEAN_VALUE = "the mean value theorem for the Helmholtz equation"
POLAR_COORDINATES = "the change to polar coordinates in an integral"
UNDER_THE_INTEGRAL = "differentiation under the integral sign"
