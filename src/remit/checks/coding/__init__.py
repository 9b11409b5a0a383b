"""The part of each check that judges effects. It is loaded only for runs that have them."""
