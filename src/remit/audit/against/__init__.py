"""`--against`: compares runs with earlier ones, to tell what got worse."""
