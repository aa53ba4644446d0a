"""What the box remembers: matches, records and menu choices."""
