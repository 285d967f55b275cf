"""What the tests and the benchmarks both need to drive the game. It imports neither."""
