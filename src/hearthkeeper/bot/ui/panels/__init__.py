"""The private panels that the table's panel opens. Each press redraws one in place."""
