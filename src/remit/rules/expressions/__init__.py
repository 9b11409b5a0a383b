"""CEL expressions: compiled and run by Google's library, and analysed here for the values that they read."""
