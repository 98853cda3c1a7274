"""Getting an encoder, and the vectors that it gives."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from huggingface_hub import constants

import textcls
from tests.tiny_encoder import COMMIT, hub, write_encoder
from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.encoder import meanings, vector_cache
from textcls.encoder.installed import DEFAULT, EncoderMissing, required_encoder
from textcls.encoder.meanings import meanings_of
from textcls.experiment.experiment import Experiment
from textcls.paths import SAMPLES
from textcls.progress import listener
from textcls.project.experiments import open_experiment
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus


@pytest.fixture
def encoder(tiny):
    return required_encoder(textcls.install_encoder(tiny))


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reach the encoder."""
    seen, encode = [], meanings.encode
    monkeypatch.setattr(
        meanings, "encode", lambda encoder, texts: seen.extend(texts) or encode(encoder, texts)
    )
    return seen


@pytest.fixture
def mirror(tiny, monkeypatch):
    with hub(tiny) as served:
        monkeypatch.setattr(constants, "ENDPOINT", served.url)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", served.url + "/{repo_id}/resolve/{revision}/{filename}"
        )
        yield served


def test_a_vector_does_not_depend_on_its_batch_or_on_the_cache(encoder, news, tmp_path):
    texts = ["", "长" * 100_000, "\ud800[UNK]".encode(errors="replace").decode(), *news.texts[:200]]
    together = meanings_of(encoder, texts, tmp_path / "cache")
    assert np.array_equal(together, np.vstack([meanings_of(encoder, [text], None) for text in texts]))
    assert np.array_equal(together[::-1], meanings_of(encoder, texts[::-1], tmp_path / "cache"))
    assert np.allclose(np.linalg.norm(together.astype(float), axis=1), 1, atol=0.01)


def test_encoding_that_is_stopped_goes_on_where_it_was(encoder, news, tmp_path, encoded):
    def stop(_stage, done):
        if done > 0.5:
            raise KeyboardInterrupt

    token = listener.set(stop)
    with pytest.raises(KeyboardInterrupt):
        meanings_of(encoder, news.texts, tmp_path / "cache")
    listener.reset(token)
    encoded.clear()
    meanings_of(encoder, news.texts, tmp_path / "cache")
    assert 0 < len(encoded) < 0.6 * len(news)


def test_the_cache_is_bounded_and_survives_damage(encoder, news, tmp_path, encoded, monkeypatch):
    monkeypatch.setattr(vector_cache, "MOST_VECTORS", 30)
    (cache := tmp_path / "cache").write_bytes(b"damaged" * 1000)
    for _ in range(3):
        encoded.clear()
        meanings_of(encoder, news.texts[:100], cache)
    assert len(encoded) == 70


def test_a_label_edit_encodes_nothing_and_vectors_go_with_their_project(encoder, encoded, data_folder):
    store = ProjectStore("owner")
    project = store_corpus(store, Upload((File("news.csv", (SAMPLES / "news.csv").read_bytes()),)))
    project.set_settings({"encoder": encoder.origin.setting})
    open_experiment(project).outcome("blend")
    assert encoded
    encoded.clear()
    project.record([Edit("label", 0, "新")])
    open_experiment(project).outcome("blend")
    assert not encoded
    store.delete(project.id)
    assert [
        path.name for path in data_folder.rglob("*") if path.is_file() and "encoders" not in path.parts
    ] == []


def test_a_broken_download_names_the_ways_out_and_resumes(mirror, tiny, data_folder):
    mirror.breaking = True
    with pytest.raises(textcls.InputError, match=r"HF_ENDPOINT.*folder"):
        textcls.install_encoder("some/model")
    mirror.breaking = False
    assert textcls.install_encoder("some/model") == f"some/model@{COMMIT}"
    weights = [asked for asked in mirror.asked if asked[0] == "GET" and "safetensors" in asked[1]]
    assert weights[-1][1:] == (
        f"/some/model/resolve/{COMMIT}/model.safetensors",
        f"bytes={(tiny / 'model.safetensors').stat().st_size // 2}-",
    )
    assert not list(data_folder.rglob("*.safetensors"))
    mirror.asked.clear()
    textcls.install_encoder("some/model")
    assert not mirror.asked


def test_a_mirror_cannot_pass_another_model_off_as_the_default(mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(textcls.InputError, match="not the encoder that was asked for"):
        textcls.install_encoder()


def test_a_stored_setting_fetches_nothing_and_reads_no_folder(mirror, news, tiny):
    for setting in "default", "some/model", str(tiny):
        with pytest.raises(EncoderMissing, match="textcls encoder"):
            Experiment(news).changed(encoder=setting).outcome("blend")
    assert not mirror.asked


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("model.safetensors", b"version https://git-lfs", "damaged"),
        ("tokenizer.json", b"{}", "damaged"),
        ("config.json", b'{"model_type": "mpnet"}', "mpnet"),
        ("config.json", None, "lacks config.json"),
    ],
)
def test_a_bad_folder_is_refused(tiny, tmp_path, name, content, said):
    folder = shutil.copytree(tiny, tmp_path / "copy")
    (folder / name).unlink() if content is None else (folder / name).write_bytes(content)
    with pytest.raises(textcls.InputError, match=said):
        textcls.install_encoder(folder)


def test_a_saved_blend_needs_its_very_encoder(few_labels, tiny, tmp_path, monkeypatch):
    model = textcls.train(few_labels, "blend", encoder=tiny)
    model.save(path := tmp_path / "blend.model")
    textcls.train(few_labels, "svm", encoder=tiny).save(tmp_path / "svm.model")
    scores = model.class_scores(few_labels.texts)
    monkeypatch.setenv("TEXTCLS_HOME", str(tmp_path / "elsewhere"))
    textcls.load_model(tmp_path / "svm.model")
    textcls.install_encoder(write_encoder(tmp_path / "other" / "tiny", seed=1))
    with pytest.raises(EncoderMissing, match="tiny@"):
        textcls.load_model(path)
    textcls.install_encoder(shutil.copytree(tiny, tmp_path / "renamed"))
    assert np.array_equal(textcls.load_model(path).class_scores(few_labels.texts), scores)


def test_the_real_encoder_knows_what_words_mean(news):
    try:
        encoder = required_encoder(textcls.install_encoder())
    except textcls.InputError as error:
        pytest.skip(f"the encoder cannot be had here: {error}")
    assert encoder.origin == DEFAULT
    slow, late, english, tasty = meanings_of(
        encoder, ["送得太慢", "等了两个小时才到", "Delivery was too slow", "很好吃"], None
    ).astype(float)
    assert slow @ english > slow @ late > slow @ tasty
    few = replace(news, labels=tuple(None if row % 8 else label for row, label in enumerate(news.labels)))
    result = textcls.evaluate(few, encoder="default")
    assert result.models["blend"].macro_f1 > result.models["svm"].macro_f1 + 0.15
