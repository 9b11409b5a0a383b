"""English as such: words, clauses and values. Nothing here knows about runs or tools."""
