"""`remit lock` and `remit gate`: lock a plan, then compare two systems' runs on the same cases."""
