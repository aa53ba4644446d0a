"""Measurements: speed against the stock libraries, fairness, and endurance."""
