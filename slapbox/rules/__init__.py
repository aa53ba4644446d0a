"""The card game itself. No clock and no I/O."""
