"""The rules of Potion Rush. Standard library only; time and randomness are arguments."""
