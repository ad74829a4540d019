"""The ways in and out: personal links, signing out, and the public study link."""
