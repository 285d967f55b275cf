"""Tables in files, as teachers keep them: decks, class lists, and whatever we hand out as CSV or xlsx."""
