"""Setting a campaign up: its sentences, its settings and its people."""
