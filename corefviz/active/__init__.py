"""Active learning: the pool, the oracle, the strategies and their simulation."""
