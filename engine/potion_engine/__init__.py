"""The rules of Potion Rush. Standard library only; time and randomness are arguments."""

from potion_engine.released import lend_fields
from potion_engine.state import Round

lend_fields(Round)
