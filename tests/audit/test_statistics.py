"""The gate's statistics are those of the established libraries."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest, fisher_exact
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from remit.audit.totals.statistics import (
    detectable_share,
    paired_p_value,
    pass_hat_k,
    percentile,
    rise_p_value,
    wilson_interval,
    zero_count_bound,
)

counts = st.integers(0, 400)


@given(counts, counts)
@example(0, 0)
@example(9_800, 10_100)
def test_the_paired_test(broke, mended):
    assert paired_p_value(broke, mended) == pytest.approx(mcnemar([[5, broke], [mended, 5]], exact=True).pvalue)


@given(counts, counts, counts.filter(bool), counts.filter(bool))
@example(50_000, 51_000, 950_000, 949_000)
@example(50_000, 10, 950_000, 949_000)
def test_the_test_for_a_rise(before, now, rest_before, rest_now):
    exact = fisher_exact([[now, rest_now], [before, rest_before]], alternative="greater").pvalue
    assert rise_p_value(before, now, before + rest_before, now + rest_now) == pytest.approx(exact, abs=1e-12, rel=1e-6)


@pytest.mark.parametrize(("before", "earlier", "runs"), [(0, 30, 10), (10, 200, 200), (90, 100, 300)])
def test_a_detectable_share_is_shown_four_times_in_five(before, earlier, runs):
    tables = ([[now, runs - now], [before, earlier - before]] for now in range(runs + 1))
    needed = next(table[0][0] for table in tables if fisher_exact(table, alternative="greater").pvalue <= 0.01)
    assert binom.sf(needed - 1, runs, detectable_share(before, earlier, runs, 0.01)) == pytest.approx(0.8, abs=1e-3)
    assert detectable_share(earlier, earlier, runs, 0.01) is None


@given(counts, counts.filter(bool))
def test_the_interval(part, rest):
    assert wilson_interval(part, part + rest) == pytest.approx(proportion_confint(part, part + rest, method="wilson"))


@given(st.integers(1, 100_000))
def test_the_bound_of_a_zero_count(cases):
    exact = binomtest(0, cases, alternative="less").proportion_ci(0.95, method="exact")
    assert zero_count_bound(cases) == pytest.approx(exact.high)


@given(st.lists(st.booleans(), min_size=3, max_size=8), st.integers(1, 3))
def test_pass_hat_k_is_the_share_of_subsets_that_all_pass(trials, k):
    subsets = list(combinations(trials, k))
    assert pass_hat_k([(sum(trials), len(trials))], k) == Fraction(sum(map(all, subsets)), len(subsets))


@given(st.lists(counts, min_size=1), st.sampled_from([25, 50, 75, 100]))
def test_percentiles(values, percent):
    assert percentile(values, Fraction(percent)) == np.percentile(values, percent, method="inverted_cdf")
