"""Things for a child's animal to wear. A thing is a design in a paint, written `crown-blue`."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

# fmt: off
HATS = (
    "wizard", "crown", "party", "cap", "bobble", "top", "pirate", "cowboy", "chef", "viking",
    "bow", "flowers", "propeller", "jester", "toadstool", "beret", "sunhat", "feelers", "boat", "cupcake",
)
BADGES = ("wand", "heart", "balloon", "daisy", "lolly", "rocket", "moon", "gem", "kite", "cone")
# fmt: on
DESIGNS = (*HATS, *BADGES)
PAINTS = ("red", "blue", "green", "yellow", "purple")
DESIGN_OF = {f"{design}-{paint}": design for design in DESIGNS for paint in PAINTS}


@dataclass(frozen=True, slots=True)
class Wardrobe:
    """It may come from another release, so a thing that is not known here is kept, but never shown."""

    things: tuple[str, ...] = ()
    worn: tuple[str, ...] = ()

    @property
    def known(self) -> list[str]:
        return [thing for thing in dict.fromkeys(self.things) if thing in DESIGN_OF]

    @property
    def outfit(self) -> tuple[str, ...]:
        """At most one hat and one badge."""
        owned = (thing for thing in self.worn if thing in DESIGN_OF and thing in self.things)
        return tuple({_is_hat(thing): thing for thing in owned}.values())

    @property
    def room_left(self) -> int:
        return len(DESIGN_OF) - len(self.known)


def with_another(wardrobe: Wardrobe, rng: Random) -> Wardrobe:
    """Drawn by lot, so that what a child wears tells nobody how far they have got.

    The first is a hat, and no design comes again until the child has every other.
    """
    owned = set(wardrobe.known)
    times = Counter(DESIGN_OF[thing] for thing in owned)
    left = [thing for thing in DESIGN_OF if thing not in owned and (owned or _is_hat(thing))]
    fewest = min(times[DESIGN_OF[thing]] for thing in left)
    drawn = rng.choice([thing for thing in left if times[DESIGN_OF[thing]] == fewest])
    return replace(wardrobe, things=(*wardrobe.things, drawn))


def wearing(wardrobe: Wardrobe, thing: str, on: bool = True) -> Wardrobe:
    """A thing that the child does not have changes nothing."""
    if thing not in wardrobe.known:
        return wardrobe
    if not on:
        return replace(wardrobe, worn=tuple(each for each in wardrobe.outfit if each != thing))
    others = (each for each in wardrobe.outfit if _is_hat(each) != _is_hat(thing))
    return replace(wardrobe, worn=(*others, thing))


def _is_hat(thing: str) -> bool:
    return DESIGN_OF[thing] in HATS
