"""What every room of the engine uses: refusals, limits, names and wording."""
