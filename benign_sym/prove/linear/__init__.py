"""Finds a polynomial inequality as a combination of facts, by linear programming."""
