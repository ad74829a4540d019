"""Former names of `annot.gold.releases`."""

from annot.gold.releases import Draft, Release, find, load

Edition = Release
Frozen = Release
Live = Draft
release = find
__all__ = ["load"]
