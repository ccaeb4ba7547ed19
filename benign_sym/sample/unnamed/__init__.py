"""Claims with unnamed constants, judged by whether the value needed levels off."""
