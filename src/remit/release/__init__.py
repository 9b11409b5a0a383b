"""Decides a release, and keeps the case set and the scores that the decision rests on."""
