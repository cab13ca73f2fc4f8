"""The database. Every function takes a connection, and runs inside its transaction."""
