"""One table: its round, and the task that hosts it."""
