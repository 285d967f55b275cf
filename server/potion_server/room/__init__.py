"""One class: who is in it, where they sit, and the task that stores each change."""
