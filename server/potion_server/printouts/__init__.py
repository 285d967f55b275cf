"""Pages to print: a deck to cut out, and a class's pictures."""
