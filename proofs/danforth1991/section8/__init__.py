"""Section 8: radial activation rules."""
