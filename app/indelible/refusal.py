"""The one error that is meant for people."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause, in words fit for a hint or for standard error."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refusal(otherwise)
