"""The one error that a user's mistake raises."""


class LeonaError(ValueError):
    """Bad input, with a message that names the cause."""
