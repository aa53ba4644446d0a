"""Turns edges and the time into events, a scene and the next deadline. No I/O."""
