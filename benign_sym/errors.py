"""The errors that users see. Each message names the cause and, where there is one, the remedy."""


class InputError(ValueError):
    """A statement, file or argument that cannot be used as it is. Commands exit 2 on it."""
