"""Scoring runs against a gold: one module for each rule set, and what they share."""
