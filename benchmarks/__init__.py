"""Run each as `python -m benchmarks.NAME` from the repository's root. docs/measurements.md has the figures."""
