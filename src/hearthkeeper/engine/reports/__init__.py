"""What the table can look at without changing anything."""
