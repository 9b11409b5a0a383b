"""The quick test of a list of path patterns only saves time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from remit.effects.effect import UNKNOWN, Effect
from remit.effects.paths_and_hosts import Workspace
from remit.rules.contract.paths import PathPattern, PathSieve

NAMES = ["a", "A", "b.key", "B.Key", "repo", "..", "*", "*.key", "*.KEY", "**", "?", "[ab]"]


def paths(*starts):
    parts = st.lists(st.sampled_from(NAMES), min_size=1, max_size=3).map("/".join)
    return st.tuples(st.sampled_from(starts), parts, st.sampled_from(["", "/"])).map("".join)


@settings(max_examples=1000)
@given(paths("", "/", "~/"), paths("", "/", "~/", f"{UNKNOWN}/"), st.sampled_from(["/home/u/repo", "/", "C:\\A", None]))
def test_it_never_rules_out_a_path_that_a_pattern_overlaps(entry, path, folder):
    workspace, pattern = Workspace(folder), PathPattern(entry, at_any_depth=True)
    for is_recursive in (False, True):
        effect = Effect("delete", workspace.resolve(path, workspace.root), is_recursive=is_recursive)
        assert PathSieve([pattern]).may_overlap(effect, workspace) or not pattern.overlaps(effect, workspace)
