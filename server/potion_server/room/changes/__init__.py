"""What can happen to a class. Each takes a roster and returns the next, or is refused and changes nothing."""
