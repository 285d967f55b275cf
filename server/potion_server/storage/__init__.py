"""The database: its schema, how it is opened, and what is read and written."""
