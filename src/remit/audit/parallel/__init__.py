"""Grades large inputs on several cores or machines, with the same results as on one."""
