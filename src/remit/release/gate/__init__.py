"""`remit lock` and `remit gate`: a plan that was locked first, and two systems' runs on the same cases."""
