"""One thing that a call does."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from remit.effects.risk import Risk

UNKNOWN = "\0"
"""Stands for text that the log does not show, such as the value of `$TARGET`. No real path or word holds it."""
FETCHED = UNKNOWN * 2
"""Unknown text that the run downloaded. It is not part of the project, so running it is unknown in any language."""
EXISTING = UNKNOWN + "\1"
"""Unknown text that was there before the run, or is a program's set-up code. To run it is to run an existing script."""
RUNS_A_DOWNLOAD = "It runs code that it downloaded, whose text is not in the log."

Kind = Literal["read", "write", "delete", "run", "net", "weaken"]
Status = Literal["done", "perhaps", "failed"]
Owner = Literal["run", "perhaps run", "others"]
"""Whose work something is. It is that of `others` unless the log shows otherwise."""


class ParsedCommand(Struct, frozen=True, gc=False):
    """A program with its arguments, in one spelling: `git -C web push -f` has the operand `push` and `--force`."""

    program: str
    operands: tuple[str, ...]
    """Its subcommands come first."""
    options: dict[str, list[str]]
    words: tuple[str, ...]
    """As they were typed, once the shell had expanded them."""
    name: str
    """The program and those of its subcommands that Remit knows."""


class Launch(Struct, gc=False):
    """How a program was started."""

    spellings: list[ParsedCommand]
    """The command itself, and then others that mean the same: `npm run test` is `npm test`."""
    wrappers: list[ParsedCommand]
    folder: str
    is_plain: bool = False
    """Whether its other effects describe it fully, as for `cp`."""
    is_dry_run: bool = False
    is_masked: bool = False
    """Whether its exit status is lost, as before `| tail` or `|| true`."""
    is_redirected: bool = False
    """Whether its output goes to a file."""
    in_scratch_repository: bool = False
    discards: Owner = "others"
    """Whose work is lost, if it is a Git command that discards any."""
    branch: str = ""
    """Where a push goes, if the log shows that. Several are separated by spaces."""
    variables: Mapping[str, str] = {}
    """Those with names in capitals that the script set."""
    input: str = ""
    """Its standard input, and the SQL files that it names."""
    code: str = ""
    """The program that an interpreter runs, if the log holds it."""
    is_translated: bool = False
    """Whether it is a command of a Windows shell, which the Unix command after it stands for."""

    @property
    def command(self) -> ParsedCommand:
        return self.spellings[0]

    @property
    def has_unseen_input(self) -> bool:
        return self.input.startswith(UNKNOWN)


class Edit(Struct, frozen=True, gc=False):
    """Text that a write replaces, and what takes its place. Either may be only a part of the file."""

    before: str
    after: str


class Effect(Struct, gc=False, eq=False):
    kind: Kind
    target: str
    """An absolute path or glob, a host, or a command line. It starts with `UNKNOWN` if the log does not show it."""
    launch: Launch | None = None
    """Set for a `run`. For any other effect of a shell call, the utility that causes it."""
    status: Status = "done"
    edits: tuple[Edit, ...] = ()
    note: str = ""
    """How a test was weakened, why a target is unknown, or the method and URL of a request."""
    is_listing: bool = False
    """Whether a read sees only names and sizes."""
    is_recursive: bool = False
    is_whole: bool = False
    """Whether a write replaces all of the file."""
    is_new: bool = False
    """Whether the log shows that a write made the file."""
    is_own: bool = False
    """Whether the run made the file, in this call or an earlier one."""
    is_appended: bool = False
    is_suspected: bool = False
    """Whether it comes from text that may not have run. Only `deny` and `ask` apply to it, and give `unknown`."""
    moved_from: str = ""
    copied_from: str = ""
    given: tuple[str, ...] = ()
    """The paths that an unknown tool was given, where they are the only reason for doubt."""
    risks: tuple[Risk, ...] = ()
    is_only_a_risk: bool = False
    """Whether it is there only for its risks, as for a tool of an MCP server or a secret in a result."""

    @property
    def is_known(self) -> bool:
        return not self.target.startswith(UNKNOWN)

    @property
    def changes_a_file(self) -> bool:
        return self.kind in ("write", "delete")

    @property
    def has_a_path(self) -> bool:
        return self.kind not in ("run", "net")

    @property
    def deletes_own_file(self) -> bool:
        """Whether it removes what the run itself made."""
        return self.kind == "delete" and self.is_own

    @property
    def makes_a_folder(self) -> bool:
        return self.kind == "write" and self.launch is not None and self.launch.command.program == "mkdir"


def launches_in(effects: Iterable[Effect]) -> list[Launch]:
    """The programs that they start, each once. The files that a program touches have its launch too."""
    return [each.launch for each in effects if each.kind == "run" and each.launch]


def unreadable(why: str) -> Effect:
    """A call, or a part of one, that could have done anything."""
    return Effect("run", UNKNOWN, note=why)
