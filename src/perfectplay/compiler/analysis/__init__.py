"""What can be known of a typed program without running it."""
