"""Rubric scores from a model. They are model-labelled, and count in a gate only once they agree with people's."""
