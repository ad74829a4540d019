"""The gold, as a pure function of answers, decisions and settings, and its releases."""
