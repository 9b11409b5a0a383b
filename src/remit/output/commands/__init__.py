"""The output of the commands other than `check` and `gate`, as text and as JSON."""
