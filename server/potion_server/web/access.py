"""Which teacher a secret belongs to: the link printed at start, a sign-in, a key or an invitation."""

import hmac
from functools import partial

from potion_server.runtime.clock import Clock
from potion_server.runtime.credentials import digest, new_secret
from potion_server.storage import teachers
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.storage.store import Store, Work
from potion_server.storage.teachers import Kind

INVITATION_LASTS_MS = 7 * 24 * 60 * 60 * 1000
# So long may pass before a revocation on one node is known on another.
TRUSTED_FOR_MS = 5000


class Access:
    def __init__(self, store: Store, clock: Clock, given_key: str | None) -> None:
        self.link_token = new_secret()
        self._store = store
        self._clock = clock
        self._given_key = digest(given_key) if given_key else None
        self._trusted: dict[tuple[Kind, str], tuple[int, int]] = {}

    async def teacher_with(self, kind: Kind, secret: str) -> int | None:
        hashed, now_ms = digest(secret), self._clock.now_ms()
        if kind == "key" and hashed == self._given_key:
            return FIRST_TEACHER
        trusted = self._trusted
        teacher, until_ms = trusted.get((kind, hashed), (None, now_ms))
        if now_ms < until_ms:
            return teacher
        found = await self._store.read(partial(teachers.find_credential, kind=kind, digest=hashed))
        if found is None:
            return None
        trusted[kind, hashed] = (found.teacher, now_ms + TRUSTED_FOR_MS)
        return int(found.teacher)

    async def teacher_linked_by(self, token: str) -> int | None:
        if hmac.compare_digest(digest(token), digest(self.link_token)):
            return FIRST_TEACHER
        found = await self._store.read(
            partial(teachers.find_credential, kind="invitation", digest=digest(token))
        )
        return (
            found.teacher
            if found and self._clock.unix_ms() < found.created_at + INVITATION_LASTS_MS
            else None
        )

    async def issue(self, teacher: int, kind: Kind, name: str = "") -> tuple[int, str]:
        """A new secret, and its id."""
        secret, now = new_secret(), self._clock.unix_ms()
        add = partial(
            teachers.add_credential, teacher=teacher, kind=kind, name=name, digest=digest(secret), now=now
        )
        return await self._store.write(add), secret

    async def revoke(self, deletion: Work[None]) -> None:
        await self._store.write(deletion)
        # A new dict, so that a look-up that began before the deletion cannot put it back.
        self._trusted = {}
