"""Section 7: the Selected-Coordinate Design."""
