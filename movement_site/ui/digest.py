import hashlib


def digest(value: object) -> str:
    """A short mark of some plain values, by which a page can say which state of them it shows."""
    return hashlib.blake2s(repr(value).encode(), digest_size=5).hexdigest()
