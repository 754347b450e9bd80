"""Deciding what is out of date, and bringing it up to date."""
