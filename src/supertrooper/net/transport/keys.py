"""Tokens and passwords. The server keeps only their digests."""

import hashlib
import hmac
import secrets
from typing import Final

from supertrooper.protocol.errors import ProtocolError

LONGEST_PASSWORD: Final = 256


def new_token() -> str:
    """128 random bits, as text."""
    return secrets.token_hex(16)


def check_token(token: str) -> None:
    """Raises unless a token that somebody else picked is long enough to be unguessable."""
    if not 22 <= len(token) <= 128:
        raise ProtocolError("bad_value", "a token must have from 22 to 128 characters")


def token_digest(token: str) -> str:
    """What a seat is looked up by."""
    return hashlib.sha256(token.encode()).hexdigest()


def password_digest(password: str | None) -> str | None:
    """What a table keeps of its password; None if there is none."""
    if not password:
        return None
    if len(password) > LONGEST_PASSWORD:
        raise ProtocolError("bad_value", f"a password may have at most {LONGEST_PASSWORD} characters")
    return _salted(password, secrets.token_hex(8))


def _salted(password: str, salt: str) -> str:
    return f"{salt}:{hmac.digest(salt.encode(), password.encode(), 'sha256').hex()}"


def fits(password: str | None, digest: str | None) -> bool:
    """Whether a password opens what has this digest. Anything opens what has none."""
    return digest is None or hmac.compare_digest(_salted(password or "", digest.partition(":")[0]), digest)


def check_password(password: str | None, digest: str | None) -> None:
    """Raises unless the password fits."""
    if not fits(password, digest):
        raise ProtocolError("bad_password", "that is not the password" if password else "this table needs a password")
