"""Campaign logic, and its two faces: the browser (web) and the command line (cli)."""

__version__ = "0.2.0"
