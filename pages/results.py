"""How common is each class, by month or by shop, and how sure is that?"""

import streamlit as st

from textcls.results.results import results_of
from textcls.ui.results import answer, breakdown
from textcls.ui.session import compute

if census := answer.counted_rows():
    results = compute(results_of, census)
    beside = answer.section(results)
    with st.container():
        results = breakdown.section(results)
    breakdown.texts(results)
    with beside:
        answer.downloads(results)
