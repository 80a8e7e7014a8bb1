"""A run: its options, budget, workers, shards and clusters."""
