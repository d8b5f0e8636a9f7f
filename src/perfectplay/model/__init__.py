"""What a game is: its rules and their meaning, results, errors and limits."""
