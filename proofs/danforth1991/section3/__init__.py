"""Section 3: notation."""
