"""What a teacher calls each level."""

from potion_engine.fact_levels import NUMBER_LEVELS
from potion_server.words.texts import say


def level_name(language: str, level: str) -> str:
    if level in NUMBER_LEVELS:
        return say(language, "teacher.level.number", number=level.removeprefix("number-"))
    return say(language, f"teacher.level.{level}")
