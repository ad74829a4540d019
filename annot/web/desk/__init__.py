"""The Streamlit pages of organisers and teams."""
