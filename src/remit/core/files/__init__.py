"""Files as values with line numbers. Nothing here knows what a run or a contract is."""
