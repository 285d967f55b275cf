"""Rooms and tables as they run: the tasks between the sockets and the engine."""
