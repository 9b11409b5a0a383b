"""Rubric scores as a gate reads them, and how far reviewers and models agree."""
