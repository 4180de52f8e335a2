"""The parts of the benchmark. docs/benchmarks.md has the method."""
