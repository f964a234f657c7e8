"""Section 4: error correction as a series for the inverse."""
