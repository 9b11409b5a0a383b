"""Writes the files of src/remit/schemas, or with a folder as its argument, writes them there."""

import json
import sys
from pathlib import Path

import logs
import outputs
import settings
from typescript import declarations

from remit.output import schemas

SCHEMAS = {
    "contract": ("Remit contract", settings.contract()),
    "gate": ("Remit gate", settings.gate()),
    "cases": ("Remit cases", settings.cases()),
    "run": ("Remit run", logs.run()),
    "action-log": ("Remit action log", logs.action_log()),
    "case-trace": ("Remit case trace", logs.case_trace()),
    "results": ("Results of `remit check`", outputs.results()),
    "decision": ("Decision of `remit gate`", outputs.decision()),
}
# Editors support this draft best.
DRAFT = "http://json-schema.org/draft-07/schema#"

folder = Path(sys.argv[1] if sys.argv[1:] else str(schemas.FOLDER))
for name, (title, schema) in SCHEMAS.items():
    text = json.dumps({"$schema": DRAFT, "title": title, **schema}, indent=2)
    (folder / schemas.FILES[name]).write_bytes(f"{text}\n".encode())

roots = {"Run": "run", "ActionLog": "action-log", "CaseTrace": "case-trace", "Results": "results"}
types = declarations({root: SCHEMAS[name][1] for root, name in (roots | {"Decision": "decision"}).items()})
(folder / schemas.FILES["typescript"]).write_bytes(types.encode())
