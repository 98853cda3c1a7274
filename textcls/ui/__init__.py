"""The Streamlit pieces of the pages; the only user of session state."""
