"""From a rules file to Rules."""
