"""Collecting answers and ratings: who gets which task, and how their work is stored."""
