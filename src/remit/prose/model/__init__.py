"""The trained model that says what a clause does. See docs/checks.md."""
