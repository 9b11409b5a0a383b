"""Grades large inputs on several cores or machines, with the very results of grading them on one."""
