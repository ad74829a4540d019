"""`streamlit run app.py [CAMPAIGN [PUBLIC_URL]]` gives the same app as `lexgold serve`."""

import sys
from pathlib import Path

import streamlit as st

from annot.errors import UserError
from annot.web.server import app_options

path, url = [*sys.argv[1:], None, None][:2]
if st.get_option("server.baseUrlPath"):
    sys.exit("Error: remove Streamlit's option server.baseUrlPath. A sub-path goes in PUBLIC_URL.")
try:
    options = app_options(Path(path or "campaign.db"), st.get_option("server.address") or "", url)
except UserError as error:
    sys.exit(f"Error: {error}")
app = st.App(**options)
