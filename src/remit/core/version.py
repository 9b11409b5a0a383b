"""The version. Asking the installed package's metadata for it would add a fifth to the time of a small check."""

VERSION = "0.1.0"
