"""Native code for the table that the passes make of a game, which a long search is raced against."""
