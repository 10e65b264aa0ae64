"""The version that every pickle of a scenario or a result carries."""

from landgrab._errors import InputError, make

VERSION = 1


def check(version: int) -> None:
    """Refuse what a later release has stored."""
    if version != VERSION:
        cause = f"it has the version {version}, and this release reads only {VERSION}"
        raise make(InputError, "the pickle", cause, "upgrade landgrab-solver")
