"""Truth with a third value, None, for what only running the build would tell."""

from collections.abc import Sequence

Truth = bool | None


def negated(value: Truth) -> Truth:
    return None if value is None else not value


def any_of(values: Sequence[Truth]) -> Truth:
    return True if True in values else None if None in values else False


def all_of(values: Sequence[Truth]) -> Truth:
    return False if False in values else None if None in values else True
