"""The review screen: a Streamlit component, and the routes that it calls."""
