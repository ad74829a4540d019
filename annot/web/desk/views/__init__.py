"""One file a page of the desk. Each has `show(visit)`, which fetches and draws."""
