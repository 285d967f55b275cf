"""The one way to say no: a code for programs, and a catalogue sentence for people."""

from potion_server.words import texts


class Refusal(Exception):
    """`code` names the catalogue entry `error.<code>`, and `details` fill its placeholders."""

    def __init__(self, code: str, status: int = 400, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.status = status
        self.details = details

    def message(self, language: str = texts.DEFAULT_LANGUAGE) -> str:
        return texts.say(language, f"error.{self.code}", **self.details)

    def __str__(self) -> str:
        return self.message()
