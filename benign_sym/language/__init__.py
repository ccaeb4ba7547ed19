"""The statement language: its terms, its statements, and how they are loaded and displayed."""
