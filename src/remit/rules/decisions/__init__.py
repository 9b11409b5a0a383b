"""What the contract says about each call of a run, and about each of its effects.

`deny` beats `ask`, `ask` beats `allow`, and what nothing lists is out of scope.
"""
