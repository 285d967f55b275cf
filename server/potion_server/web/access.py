"""Whose a secret is: the link printed at start, a sign-in, a key, an invitation or a stand-in's link."""

import hmac
from contextlib import suppress
from functools import partial

from sqlalchemy.exc import IntegrityError

from potion_server.runtime.clock import Clock
from potion_server.runtime.credentials import digest, new_secret
from potion_server.storage import stand_ins, teachers
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.storage.stand_ins import StandIn
from potion_server.storage.store import DiskTrouble, Store, Work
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
        self._stand_ins: dict[str, tuple[StandIn, int]] = {}
        self._unstored: dict[str, int] = {}  # sign-ins that the disk would not take, by digest

    async def teacher_with(self, kind: Kind, secret: str) -> int | None:
        hashed, now_ms = digest(secret), self._clock.now_ms()
        if kind == "key" and hashed == self._given_key:
            return FIRST_TEACHER
        trusted = self._trusted
        teacher, until_ms = trusted.get((kind, hashed), (None, now_ms))
        if now_ms < until_ms:
            return teacher
        teacher = await self._look_up(kind, hashed)
        if teacher is not None:
            trusted[kind, hashed] = (teacher, now_ms + TRUSTED_FOR_MS)
        return teacher

    async def stand_in_with(self, secret: str) -> StandIn | None:
        hashed, now_ms, trusted = digest(secret), self._clock.now_ms(), self._stand_ins
        found, until_ms = trusted.get(hashed, (None, now_ms))
        if now_ms >= until_ms:
            trusted.pop(hashed, None)
            if found := await self._store.read(partial(stand_ins.find_stand_in, digest=hashed)):
                trusted[hashed] = (found, now_ms + TRUSTED_FOR_MS)
        return found if found and self._clock.unix_ms() < found.until else None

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
        secret = new_secret()
        return await self._store.write(self._adding(teacher, kind, name, digest(secret))), secret

    async def sign_in(self, teacher: int) -> str:
        """A cookie's secret. On a full disk it is kept in memory until there is room."""
        secret = new_secret()
        try:
            await self._store.write(self._adding(teacher, "sign_in", "", digest(secret)))
        except DiskTrouble:
            if self._store.database.shared:
                raise  # no other node would know it
            self._unstored[digest(secret)] = teacher
        return secret

    async def sign_out(self, secret: str) -> None:
        was_unstored = self._unstored.pop(digest(secret), None) is not None
        try:
            await self.revoke(partial(teachers.revoke_sign_in, digest=digest(secret)))
        except DiskTrouble:
            if not was_unstored:
                raise
            self.doubt_all()

    async def revoke(self, deletion: Work[None]) -> None:
        await self._store.write(deletion)
        self.doubt_all()

    def doubt_all(self) -> None:
        # New dicts, so that a look-up that began before a deletion cannot put it back.
        self._trusted, self._stand_ins = {}, {}

    async def _look_up(self, kind: Kind, hashed: str) -> int | None:
        # Taken first, since another request may store it while this one reads.
        teacher = self._unstored.get(hashed) if kind == "sign_in" else None
        if found := await self._store.read(partial(teachers.find_credential, kind=kind, digest=hashed)):
            return int(found.teacher)
        if teacher is None or teacher in await self._store.read(
            partial(teachers.removed_among, ids={teacher})
        ):
            return None
        # There may be room by now. Two requests that try together clash, and either will do.
        with suppress(DiskTrouble, IntegrityError):
            if hashed in self._unstored:
                await self._store.write(self._adding(teacher, kind, "", hashed))
                self._unstored.pop(hashed, None)
        return teacher

    def _adding(self, teacher: int, kind: Kind, name: str, hashed: str) -> Work[int]:
        now = self._clock.unix_ms()
        return partial(teachers.add_credential, teacher=teacher, kind=kind, name=name, digest=hashed, now=now)
