"""Streamlit's private parts still do what `ui/internals.py` needs of them."""

from types import SimpleNamespace

from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from textcls.paths import APP_FOLDER
from textcls.ui import internals


def test_an_upload_is_forgotten(monkeypatch):
    held = MemoryUploadedFileManager("/upload")
    held.add_file("tab", UploadedFileRec("id", "a.csv", "text/csv", b"text"))
    context = SimpleNamespace(session_id="tab", uploaded_file_mgr=held)
    assert vars(context).keys() <= ScriptRunContext.__dataclass_fields__.keys()
    monkeypatch.setattr(internals, "get_script_run_ctx", lambda: context)
    internals.forget_uploads(["id"])
    assert (internals.session_id(), held.get_files("tab", ["id"])) == ("tab", [])


def test_the_runtime_says_who_is_connected():
    assert callable(Runtime.is_active_session)


def test_no_other_file_imports_them():
    sources = (APP_FOLDER / "textcls").rglob("*.py")
    assert [p.name for p in sources if "streamlit.runtime" in p.read_text("utf-8")] == ["internals.py"]
