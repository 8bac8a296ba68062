"""Drafters propose values and sentences; nothing here decides what is true."""
