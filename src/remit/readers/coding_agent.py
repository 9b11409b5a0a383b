"""What each folder under `coding` declares about its agent."""

from collections.abc import Callable

from msgspec import Struct

from remit.core.files.record import Record


class LogFormat(Struct, frozen=True):
    module: str
    """The one in the agent's folder that lists the `READERS`."""
    recognises: Callable[[Record], bool] | None = None
    """For a log that might pass for another format. It is asked first, and the module is imported only on a yes."""


class CodingAgent(Struct, frozen=True, kw_only=True):
    title: str
    formats: dict[str, LogFormat]
    """By the name that `--input-format` takes."""
    homes: tuple[str, ...] = ()
    """Where it keeps its data. One that starts with a variable that is not set is left out."""
    logs: tuple[str, ...] = ()
    """Globs for its logs, below a home. One that ends in `/` is for logs that are folders of JSON files."""
    unread_logs: tuple[str, ...] = ()
    """The same for those in a format that Remit does not read, so that `--local` can say what it left out."""
    own_files: str = ""
    """A verbose pattern for the ends of the paths of its files that are no logs, or only copies of one."""
    own_places: str = ""
    """The same for places where people keep things too, so that a log among them is read."""
    database: str = ""
    """The module with the `COLUMNS` that its SQLite file is known by, and a `Database` that reads its `sessions`."""
