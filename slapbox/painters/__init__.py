"""Joins a view to its device."""
