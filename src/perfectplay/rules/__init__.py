"""What a game is: the Rules record, its loading and its meaning."""
