"""Keys, sign-ins and seat tokens: how they are made, and the form in which they are stored."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    # 256 random bits cannot be guessed from their hash, so no slow password hash is needed.
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).hexdigest()
