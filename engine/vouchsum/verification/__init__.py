"""Judges each claim against the conversation."""
