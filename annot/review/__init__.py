"""What needs an organiser's eye, and the decisions taken on it."""
