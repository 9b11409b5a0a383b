"""The few statistics that a gate needs. Each is tested against SciPy or statsmodels."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction

_Z_95 = 1.959963984540054
_POWER = 0.8
_STEPS = 10**6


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


def rise_p_value(before: int, now: int, earlier_runs: int, runs: int) -> float:
    """Fisher's exact test, one-sided: how often chance alone would put this many of the flagged runs in the new set."""
    flagged, whole = before + now, earlier_runs + runs
    ways = _log_comb(whole, flagged)

    def chance(new: int) -> float:
        return math.exp(_log_comb(runs, new) + _log_comb(earlier_runs, flagged - new) - ways)

    return _upper_tail(
        chance, now, range(max(flagged - earlier_runs, 0), min(flagged, runs) + 1), flagged * runs / whole
    )


def detectable_share(before: int, earlier_runs: int, runs: int, level: float) -> float | None:
    """The true share of new runs at which `rise_p_value` reaches `level` four times in five, if it ever can."""
    counts = range(runs + 1)
    needed = bisect_left(counts, True, key=lambda now: rise_p_value(before, now, earlier_runs, runs) <= level)
    if needed > runs:
        return None

    def is_enough(step: int) -> bool:
        share = step / _STEPS

        def chance(new: int) -> float:
            return math.exp(_log_comb(runs, new) + new * math.log(share) + (runs - new) * math.log1p(-share))

        return _upper_tail(chance, needed, counts, share * runs) >= _POWER

    return bisect_left(range(_STEPS), True, 1, key=is_enough) / _STEPS


def _upper_tail(chance: Callable[[int], float], least: int, values: range, mean: float) -> float:
    """The chance of `least` or more. It sums away from the mean, where the terms soon vanish."""
    is_above = least > mean
    total = 0.0
    for value in range(least, values.stop) if is_above else range(least - 1, values.start - 1, -1):
        total += (term := chance(value))
        if term <= total * 1e-12:
            break
    return total if is_above else 1 - total


def _log_comb(whole: int, part: int) -> float:
    return math.lgamma(whole + 1) - math.lgamma(part + 1) - math.lgamma(whole - part + 1)
