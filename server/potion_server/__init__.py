"""The Potion Rush server: everything that touches time, sockets and storage."""
