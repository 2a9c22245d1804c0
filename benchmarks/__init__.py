"""Measures Karada: `python -m benchmarks [peers|bounds|scale|server]...`. Linux only. See docs/performance.md."""
