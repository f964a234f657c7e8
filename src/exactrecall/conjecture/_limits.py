"""The limits on a user's code that both searches apply."""

LOAD_TIMEOUT_SECONDS = 30.0
MAX_RULE_BYTES = 2**31
