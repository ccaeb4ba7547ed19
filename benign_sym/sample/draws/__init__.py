"""The value of a term on drawn data at one point: in floats, and certified."""
