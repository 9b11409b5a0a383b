"""The local page. It needs the `review` extra."""
