"""The errors that users are meant to see."""


class InputError(Exception):
    """A fault in the user's files or settings. It is shown as a message, with no traceback."""


class Stopped(Exception):
    """A training was told to stop, and has saved its checkpoint."""
