"""How a deck's potions are named and listed for a teacher."""

from potion_engine.cards import DeckPotion
from potion_engine.recipes import RECIPES


def question(potion: DeckPotion) -> str:
    """Such as "9 − ? = 5". Any terminal can show a question mark, which is not so of a box."""
    given = [] if potion.given is None else [str(potion.given)]
    return f" {RECIPES[potion.op].sign} ".join(given + ["?"] * potion.count) + f" = {potion.number}"


def listing_order(potion: DeckPotion) -> tuple[str, int, int, int, str]:
    return potion.op, potion.number, potion.count, potion.given or 0, potion.colour or ""
