"""From the results of single runs to the totals and the verdict of `remit check`."""
