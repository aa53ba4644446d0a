"""A scene becomes pictures, lamp states, sounds and words."""
