"""Results as people read them: in a terminal, in a notebook and on a web page."""
