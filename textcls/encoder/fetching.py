"""Downloads a model's weights and descriptions. The hub's own client would start a broken file anew."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from httpx2 import HTTPError
from huggingface_hub import constants, get_hf_file_metadata, get_session, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError, OfflineModeIsEnabled

from textcls.encoder.converting import NEEDED, OPTIONAL, WEIGHTS
from textcls.encoder.installed import encoders_folder
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.paths import make_private_folder
from textcls.progress import Countdown

MIRROR = "https://hf-mirror.com"
_MOST_BYTES = 3_000_000_000


@contextmanager
def fetched(name: str, revision: str) -> Iterator[tuple[Path, str]]:
    """A folder with the files, and their commit. Only a download that was interrupted is kept."""
    cached = [try_to_load_from_cache(name, file, revision=revision) for file in (*NEEDED, *OPTIONAL)]
    if all(cached) and isinstance(cached[0], str):  # another program has fetched it
        yield Path(cached[0]).parent, Path(cached[0]).parent.name
        return
    make_private_folder(downloads := encoders_folder() / "downloads")
    try:
        with FileLock(downloads / "lock", timeout=0):
            folder, commit = _download(name, revision, downloads)
            try:
                yield folder, commit
            except InputError:
                shutil.rmtree(folder)
                raise
            shutil.rmtree(folder)
    except Timeout:
        raise InputError(
            "Another window or program is downloading an encoder. Wait until it is done."
        ) from None


def _download(name: str, revision: str, downloads: Path) -> tuple[Path, str]:
    try:
        commit = _about(name, WEIGHTS, revision)[0]
        sizes = {file: _about(name, file, commit)[1] for file in NEEDED}
        for file in OPTIONAL:
            with suppress(EntryNotFoundError):
                sizes[file] = _about(name, file, commit)[1]
        total, done = sum(sizes.values()), 0
        if total > _MOST_BYTES:
            raise InputError("The encoder {name} is larger than 3 GB. Choose a smaller one.", name=name)
        folder, countdown = downloads / commit, Countdown(Message("Downloading the encoder"), total)
        for file, size in sizes.items():
            for held in _resumed(hf_hub_url(name, file, revision=commit), folder / file, size):
                countdown.reach(done + held)
            done += size
        return folder, commit
    except (HTTPError, OfflineModeIsEnabled) as error:
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise InputError(
                "{hub} does not offer an encoder {name} with the files {files}.",
                hub=constants.ENDPOINT,
                name=name,
                files=", ".join(NEEDED),
            ) from error
        raise InputError(
            "The encoder could not be downloaded from {hub}. Trying again goes on where it stopped. Or use a "
            "mirror: set HF_ENDPOINT to {mirror} and start textcls again. Or copy the files of {name} into "
            "a folder, and give that folder as the encoder. All else works without it.",
            hub=constants.ENDPOINT,
            mirror=MIRROR,
            name=name,
        ) from error


def _about(name: str, file: str, revision: str) -> tuple[str, int]:
    """The commit and the size."""
    address = hf_hub_url(name, file, revision=revision)
    found = get_hf_file_metadata(address, token=False, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT)
    if not (found.commit_hash or "").isalnum() or found.size is None:
        raise HTTPError("not a model hub")
    return str(found.commit_hash), found.size


def _resumed(address: str, path: Path, size: int) -> Iterator[int]:
    """Completes the file, and says how much of it there is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        if file.tell() >= size:
            return
        with get_session().stream(
            "GET",
            address,
            headers={"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"},
            follow_redirects=True,
            timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT,
        ) as response:
            if response.raise_for_status().status_code != 206:  # it sends the whole
                file.seek(file.truncate(0))
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() > size:
                    break
                yield file.tell()
        if file.tell() < size:
            raise HTTPError("the file broke off")
