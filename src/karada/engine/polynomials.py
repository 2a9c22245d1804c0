"""Polynomials as lists of whole coefficients, lowest first. To multiply two is to add what they count."""

from collections.abc import Sequence
from operator import mul


def product(first: Sequence[int], second: Sequence[int], most_terms: int) -> list[int]:
    terms = min(most_terms, len(first) + len(second) - 1)
    backwards, last = second[::-1], len(second) - 1
    return [
        sum(map(mul, first[max(0, k - last) : k + 1], backwards[max(0, last - k) :])) for k in range(terms)
    ]


def power(base: Sequence[int], exponent: int, most_terms: int) -> list[int]:
    """By J. C. P. Miller's recurrence, in one pass whatever the exponent. `base` must not start with 0."""
    lowest, *higher = base
    result = [lowest**exponent]
    for k in range(1, min(most_terms, len(higher) * exponent + 1)):
        total = 0
        for j, coefficient in enumerate(higher[:k], 1):
            total += ((exponent + 1) * j - k) * coefficient * result[k - j]
        result.append(total // (k * lowest))
    return result
