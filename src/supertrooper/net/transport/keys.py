"""Tokens and passwords. The server keeps only their digests."""

import hashlib
import hmac
import secrets

from supertrooper.protocol.errors import ProtocolError


def new_token() -> str:
    """128 random bits, as text."""
    return secrets.token_hex(16)


def token_digest(token: str) -> str:
    """What a seat is looked up by."""
    return hashlib.sha256(token.encode()).hexdigest()


def password_digest(password: str | None, salt: str | None = None) -> str | None:
    """What a table keeps of its password; None if there is none."""
    if not password:
        return None
    if len(password) > 256:
        raise ProtocolError("bad_value", "a password may have at most 256 characters")
    salt = salt or secrets.token_hex(8)
    return f"{salt}:{hmac.digest(salt.encode(), password.encode(), 'sha256').hex()}"


def fits(password: str | None, digest: str | None) -> bool:
    """Whether a password opens what has this digest. Anything opens what has none."""
    if digest is None:
        return True
    return hmac.compare_digest(password_digest(password, digest.partition(":")[0]) or "", digest)


def check_password(password: str | None, digest: str | None) -> None:
    """Raises unless the password fits."""
    if not fits(password, digest):
        raise ProtocolError("bad_password", "that is not the password" if password else "this table needs a password")
