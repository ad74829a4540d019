"""lexgold for notebooks and scripts."""
