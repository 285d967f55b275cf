"""The animals that children go by."""

# In the order that they are handed out: those that a child might be teased for come last.
PICTURES = (
    "fox", "panda", "owl", "tiger", "rabbit", "penguin", "lion", "turtle",
    "cat", "bee", "koala", "octopus", "giraffe", "unicorn", "hedgehog", "parrot",
    "dog", "butterfly", "bear", "fish", "zebra", "ladybird", "squirrel", "dinosaur",
    "frog", "flamingo", "raccoon", "starfish", "horse", "duck", "deer", "shark",
    "crab", "peacock", "mouse", "crocodile", "jellyfish", "bat", "elephant", "whale",
    "sheep", "snail", "chicken", "snake", "monkey", "hippo", "cow", "pig",
)  # fmt: skip
