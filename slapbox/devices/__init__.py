"""The hardware, and stand-ins for it. Knows nothing of cards."""
