"""The console's scripts and styles, in one Chromium process for the whole package."""
