"""Every use of Streamlit's private parts. They are tested, and `requirements.txt` bounds its version."""

from collections.abc import Iterable

from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return not runtime.exists() or runtime.get_instance().is_active_session(session)


def forget_uploads(file_ids: Iterable[str]) -> None:
    """Streamlit would hold an upload until the visitor has long left."""
    context = get_script_run_ctx()
    if context and isinstance(held := context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file_id in file_ids:
            held.remove_file(context.session_id, file_id)
