"""D. G. Danforth, "Total Recall in Distributive Associative Memories", RIACS TR 91.03, 1991."""
