"""What the printers of all languages with braces share."""
