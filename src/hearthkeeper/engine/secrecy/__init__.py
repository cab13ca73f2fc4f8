"""Who may know what: an audience for each card and entry, what a reader sees, revealing and erasing."""
