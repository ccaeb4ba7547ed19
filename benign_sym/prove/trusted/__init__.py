"""All that a `proved` rests on: `terms` (meaning), `algebra` (identities) and `kernel` (rules)."""
