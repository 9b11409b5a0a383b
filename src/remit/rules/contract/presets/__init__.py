"""The contracts that come with Remit."""

from remit.core.location import ContractClause

PRESET_NAMES = ("coding", "coding-guards")


def is_from_preset(clause: ContractClause) -> bool:
    return clause.location.file.strip("<>") in PRESET_NAMES
