"""Turns what is known at a place in a proof into polynomial facts about canonical atoms."""
