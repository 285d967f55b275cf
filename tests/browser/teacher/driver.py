"""Works the teacher's page as a teacher does: by the words on its controls, in either language.

teacher = await Teacher.open(devices, server, room)
await teacher.press("start")
await teacher.deal(4)
"""

import re

from playwright.async_api import expect

from harness.chromium import LAPTOP
from harness.client import Room
from potion_server.words.levels import level_name
from potion_server.words.texts import say

LOCALES = {"en": "en-GB", "ru": "ru-RU"}


class Teacher:
    def __init__(self, page, server, language="en"):
        self.page = page
        self.server = server
        self.language = language

    @classmethod
    async def open(cls, devices, server, language="en", viewport=LAPTOP, **options):
        """Signs in, which opens the latest class, or the first one if there is none."""
        page = await devices.teacher(server, viewport, locale=LOCALES[language], **options)
        await page.locator(".stage").wait_for()
        return cls(page, server, language)

    @property
    def room(self):
        """The class that the page shows, for a script to act on."""
        return Room(self.server, self.page.url.partition("#")[2])

    def words(self, key, **values):
        return say(self.language, f"teacher.{key}", **values)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def message(self):
        return self.page.locator(".message")

    def control(self, role, key, within=None, **values):
        return (within or self.page).get_by_role(role, name=self.words(key, **values), exact=True)

    def button(self, key, **values):
        return self.control("button", key, **values)

    async def press(self, key, **values):
        await self.button(key, **values).click()

    async def answer(self, key, **values):
        """Presses a button of the open dialog."""
        await self.control("button", key, self.dialog, **values).click()

    async def choose(self, key):
        await self.control("radio", key).check()

    async def select(self, key, option, **values):
        await self.control("combobox", key, **values).select_option(label=option)

    @property
    def picker(self):
        return self.page.locator(".level-picker")

    async def open_picker(self, within=".setup"):
        await self.page.locator(within).locator(".picker-button").click()
        await self.picker.wait_for()

    def level(self, id):
        """In the picker, by the name that follows its sums."""
        name = re.escape(level_name(self.language, id))
        return self.picker.get_by_role("button", name=re.compile(rf"(^|\d ){name}$"))

    async def pick_level(self, id, within=".setup"):
        await self.open_picker(within)
        await self.level(id).click()
        await self.picker.wait_for(state="detached")

    async def fill(self, key, text, **values):
        await self.control("textbox", key, **values).fill(text)

    async def upload(self, name, content):
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        await self.dialog.locator("input[type=file]").set_input_files(file)

    async def close_dialogs(self):
        while opened := await self.page.locator(".dialog").count():
            await self.page.keyboard.press("Escape")
            await expect(self.page.locator(".dialog")).to_have_count(opened - 1)

    def table(self, number=1):
        return self.page.locator(f'[data-table="{number}"]')

    def cards(self, table=1):
        return self.table(table).locator(".board-card")

    def chip(self, name):
        """A player at any table."""
        return self.page.locator("[data-table] .chip").filter(has=self.page.get_by_text(name, exact=True))

    def sign(self, name, key):
        """An icon beside a player's name, such as "chip.muted" or "link.gone"."""
        return self.control("img", key, self.chip(name))

    def score(self, name):
        return self.chip(name).locator(".score")

    async def seating(self):
        """The names at each table, in no order."""
        tables = await self.page.locator("[data-table]").all()
        return [set(await table.locator(".chip .name").all_text_contents()) for table in tables]

    async def start(self, key="start"):
        await self.press(key)
        await self.page.locator(".play").wait_for(state="attached")

    async def deal(self, count=1):
        for _ in range(count):
            await self.page.locator(".deal").click()

    async def end(self):
        await self.press("end.button")
        await self.answer("end.do")
        await self.page.locator(".after-round").wait_for()

    async def open_classes(self):
        await self.page.locator(".class-button").click()
        await self.dialog.wait_for()

    async def open_children(self):
        await self.page.locator("nav button").first.click()

    async def paste_list(self, text):
        """Leaves the preview open."""
        await self.open_children()
        await self.answer("roster.title")
        await self.fill("roster.paste", text)
        await self.answer("roster.preview")
        await self.dialog.locator(".roster").wait_for()

    async def projector(self, query=""):
        """A second window of the same browser."""
        page = await self.page.context.new_page()
        await page.goto(f"{self.server.origin}/projector/{self.room.code}{query}")
        await page.locator("main:not(.empty)").wait_for()
        return page
