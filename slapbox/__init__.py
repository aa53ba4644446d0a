"""A Raspberry Pi party box for Slapjack and its relatives."""
