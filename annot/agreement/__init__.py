"""Agreement between annotators and between raters, and the flags on careless work."""
