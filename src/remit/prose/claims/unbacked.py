"""What the modules of this package find."""

from msgspec import Struct

from remit.prose.actions import Action
from remit.prose.text import Clause
from remit.prose.tool_operations import ToolOperation


class Unbacked(Struct, frozen=True):
    clause: Clause
    action: Action | None
    attempt: ToolOperation | None = None
    """The call that failed, that was on something else, or that the clause denies."""
    denies: bool = False
