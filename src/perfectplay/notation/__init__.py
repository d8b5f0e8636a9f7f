"""Cases and states as people type, save and read them."""
