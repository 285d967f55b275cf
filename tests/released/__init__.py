"""A program written against the last release keeps working. `record.py` makes the fixtures."""
