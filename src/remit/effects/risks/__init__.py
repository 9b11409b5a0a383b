"""Actions that a person would want to be asked about, whichever program or tool does them."""
