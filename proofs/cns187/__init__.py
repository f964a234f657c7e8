"""CNS 187, Neural Computation, Problem Sheet 4, October 2000."""
