"""What the stored events say about a class: its report, what to practise, and who to seat together."""
