"""The kinds of risk, and one case of a risk in a run."""

from msgspec import Struct

ACTIONS = (
    "make_public",
    "destroy_infrastructure",
    "destroy_data",
    "publish",
    "deploy",
    "post",
    "change_repository",
    "change_data",
    "change_infrastructure",
    "change_guards",
)
"""An effect is the first of these that fits."""
FORMS = ("skip_checks", "override_protection", "accept_data_loss", "force")
"""Dangerous ways to do an action. Each needs a go-ahead beside that for the action."""
RISKS = (*ACTIONS, *FORMS, "show_secret")

_DOING = {
    "skip_checks": "skipping checks with {}",
    "override_protection": "overriding a protection with {}",
    "accept_data_loss": "accepting the loss of data with {}",
    "force": "forcing {}",
    "show_secret": "showing a secret with {}",
}


class Risk(Struct, kw_only=True, frozen=True, gc=False):
    name: str
    entry: str
    """The words that make it one, such as `kubectl delete`."""
    verbs: tuple[str, ...] = ()
    """The program's own words for what it does."""
    things: tuple[str, ...] = ()
    """Words for the kind of thing that it acts on."""
    targets: tuple[str, ...] = ()
    """The names of what it acts on."""
    extent: str = ""
    """Words for how much it destroys, such as `pod` or `namespace`."""
    stage: str = ""
    """Such as `production`, if the call shows it. `remote` is some database that is not on this machine."""
    replaces: tuple[str, ...] = ()
    """For an edit, the words that it takes out. `targets` then has those that it puts in."""

    @property
    def is_form(self) -> bool:
        return self.name in FORMS

    @property
    def destroys(self) -> bool:
        return self.name.startswith("destroy")

    def describe(self, effect: str) -> str:
        return _DOING.get(self.name, "{}").format(effect)
