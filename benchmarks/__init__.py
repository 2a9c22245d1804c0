"""Measures Karada, on Linux: `python -m benchmarks [peers|bounds|scale|server]...`."""
