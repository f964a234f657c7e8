"""Section 6: the Kanerva model."""
