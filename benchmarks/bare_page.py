"""The yardstick for repainting: a Streamlit app with a slider and two heatmaps, and a page to come from."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st


def start():
    st.title("Terms")


def compare():
    st.title("Compare")
    k = st.slider("k", 1, 50, 25)
    for place, column in enumerate(st.columns(2)):
        counts = np.random.default_rng([k, place]).integers(500, size=(10, 10))
        column.plotly_chart(go.Figure(go.Heatmap(z=counts, texttemplate="%{z}")), key=f"chart-{place}-matrix")


st.set_page_config(layout="wide")
st.navigation([st.Page(start, title="Terms"), st.Page(compare, title="Compare")], position="top").run()
