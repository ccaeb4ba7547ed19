"""The points at which data are drawn, and the moves between them."""
