"""Busy play on the real server, and the audit of it. A test runs a trial briefly; a benchmark times it."""
