"""Works out which tools a script calls, and with what. Nothing is executed: what is not constant is `UNKNOWN`."""
