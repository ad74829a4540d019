"""The annotator's page, and the routes that it calls."""
