"""The health check's findings and their remedies."""

from functools import partial

import numpy as np
import streamlit as st

from textcls.corpus.health.findings import HEALTHY, Finding
from textcls.i18n import _
from textcls.ui.actions import button, key
from textcls.ui.documents import document_list
from textcls.ui.escaping import markdown
from textcls.ui.session import run
from textcls.ui.tab_state import Workspace
from textcls.ui.text import document, note
from textcls.ui.undo import undo_last


def findings(work: Workspace) -> None:
    found = run(lambda: work.experiment.findings)
    with st.container():
        for finding in found:
            _finding(work, finding)
        if not found:
            note(f"✓ {HEALTHY}")
        with st.container(horizontal=True, vertical_alignment="center"):
            undo_last(work)


def _finding(work: Workspace, finding: Finding) -> None:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f":orange[:material/warning:] {markdown(finding.message)}", width="stretch")
            shown = bool(finding.rows) and st.toggle(_("Show rows"), key=key(f"rows-{finding.code}"))
            if remedy := finding.remedy:
                name = f"remedy-{finding.code}-{len(work.experiment.edits)}"
                button(markdown(remedy.title), name, partial(work.record, *remedy.edits))
        if (
            shown
            and (row := document_list(work.experiment, np.array(finding.rows), finding.code)) is not None
        ):
            document(work.experiment.corpus.texts[row])
