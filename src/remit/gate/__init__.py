"""From the results of single runs to the one verdict that passes or blocks a build."""
