"""Section 5: spectral representation."""
