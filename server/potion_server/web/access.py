"""Who is the teacher: the sign-in link, the browsers that used it, and the keys."""

import hmac
from typing import Any, Literal

from sqlalchemy import Connection, delete, insert, select

from potion_server.clock import Clock
from potion_server.credentials import digest, new_secret
from potion_server.limits import MAX_KEYS
from potion_server.refusal import Refusal
from potion_server.storage.schema import credentials
from potion_server.storage.store import Store

Kind = Literal["key", "sign_in"]


class Access:
    def __init__(self, store: Store, clock: Clock, given_key: str | None) -> None:
        self.link_token = new_secret()
        self._store = store
        self._clock = clock
        self._given_key = digest(given_key) if given_key else None
        self._by_digest: dict[str, dict[str, Any]] = {}

    async def load(self) -> None:
        rows = await self._store.read(
            lambda connection: connection.execute(select(credentials)).mappings().all()
        )
        self._by_digest = {row["digest"]: dict(row) for row in rows}

    def is_link(self, token: str) -> bool:
        return hmac.compare_digest(digest(token), digest(self.link_token))

    def accepts(self, kind: Kind, secret: str) -> bool:
        hashed = digest(secret)
        return (kind == "key" and hashed == self._given_key) or self._by_digest.get(hashed, {}).get(
            "kind"
        ) == kind

    def keys(self) -> list[dict[str, Any]]:
        keys = (row for row in self._by_digest.values() if row["kind"] == "key")
        return [{field: row[field] for field in ("id", "name", "created_at")} for row in keys]

    async def issue(self, kind: Kind, name: str = "") -> tuple[int, str]:
        if kind == "key" and len(self.keys()) >= MAX_KEYS:
            raise Refusal("too_many_keys", 409, limit=MAX_KEYS)
        secret = new_secret()
        row = {"kind": kind, "name": name, "digest": digest(secret), "created_at": self._clock.unix_ms()}

        def add(connection: Connection) -> int:
            return int(connection.execute(insert(credentials).returning(credentials.c.id), row).scalar_one())

        id = await self._store.write(add)
        self._by_digest[digest(secret)] = {"id": id, **row}
        return id, secret

    async def revoke_key(self, id: int) -> None:
        found = [hashed for hashed, row in self._by_digest.items() if (row["kind"], row["id"]) == ("key", id)]
        if not found:
            raise Refusal("no_such_key", 404)
        await self._revoke(found[0])

    async def sign_out(self, secret: str) -> None:
        if self.accepts("sign_in", secret):
            await self._revoke(digest(secret))

    async def _revoke(self, hashed: str) -> None:
        await self._store.write(
            lambda c: c.execute(delete(credentials).where(credentials.c.digest == hashed))
        )
        self._by_digest.pop(hashed, None)
