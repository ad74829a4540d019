from annot.web.store import Store

__all__ = ["Store"]
