"""Section 9: summary and conclusions."""
