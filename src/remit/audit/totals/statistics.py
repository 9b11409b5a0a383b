"""The few statistics that a gate needs. Each has a closed form, and is tested against SciPy or statsmodels."""

import math
from collections.abc import Sequence
from fractions import Fraction

_Z_95 = 1.959963984540054


def wilson_interval(part: float, whole: float) -> tuple[float, float]:
    """Wilson's 95% score interval, which stays accurate for small counts and for shares near 0 or 1."""
    centre = part + _Z_95**2 / 2
    margin = _Z_95 * math.sqrt(part * (whole - part) / whole + _Z_95**2 / 4)
    low, high = ((centre + sign * margin) / (whole + _Z_95**2) for sign in (-1, 1))
    return (low if part else 0.0), (high if part < whole else 1.0)


def paired_p_value(broke: int, mended: int) -> float:
    """McNemar's exact test, two-sided: how often a fair coin would split the cases that changed so unevenly."""
    changed = broke + mended
    term = tail = 1
    for index in range(min(broke, mended)):
        term = term * (changed - index) // (index + 1)
        tail += term
    return min(1.0, 2 * tail / (1 << changed))


def zero_count_bound(cases: int) -> float:
    """The highest rate under which seeing none in so many cases still has a chance of 5%: about 3 in `cases`."""
    return -math.expm1(math.log(0.05) / cases)


def pass_hat_k(passes_and_trials: Sequence[tuple[int, int]], k: int) -> Fraction:
    """The chance that k tries at a case all pass, estimated without bias and averaged over the cases."""
    chances = (Fraction(math.comb(passes, k), math.comb(trials, k)) for passes, trials in passes_and_trials)
    return sum(chances, Fraction()) / len(passes_and_trials)


def percentile(values: Sequence[float], percent: Fraction) -> float:
    """By nearest rank, so that it is a value which was really measured."""
    return sorted(values)[max(math.ceil(len(values) * percent / 100), 1) - 1]
