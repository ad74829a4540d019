"""To be deleted."""

from annot.gold.outcomes import Outcomes as Rulings

__all__ = ["Rulings"]
