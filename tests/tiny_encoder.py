"""A BERT of random weights that knows the samples' characters, and a hub that serves it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
from safetensors.numpy import save_file

from textcls.paths import SAMPLES

WIDTH, COMMIT = 32, "c0ffee" * 6 + "c0de"


def write_encoder(folder, seed=0):
    characters = sorted(set("".join(path.read_text("utf-8") for path in SAMPLES.glob("*.csv"))))
    vocabulary = {token: number for number, token in enumerate(["[UNK]", *characters])}
    random, weights = np.random.default_rng(seed), {}

    def add(name, *shape, spread=0.1):
        weights[name] = random.normal(0, spread, shape).astype(np.float32)

    add("embeddings.word_embeddings.weight", len(vocabulary), WIDTH, spread=1)
    add("embeddings.position_embeddings.weight", 64, WIDTH)
    add("embeddings.token_type_embeddings.weight", 2, WIDTH)
    for name in (
        *(f"attention.self.{part}" for part in ("query", "key", "value")),
        "attention.output.dense",
        "intermediate.dense",
        "output.dense",
    ):
        add(f"encoder.layer.0.{name}.weight", WIDTH, WIDTH)
        add(f"encoder.layer.0.{name}.bias", WIDTH)
    for name in "embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output":
        weights[f"{name}.LayerNorm.weight"] = np.ones(WIDTH, np.float32)
        add(f"{name}.LayerNorm.bias", WIDTH)
    folder.mkdir(parents=True)
    save_file(weights, folder / "model.safetensors")
    config = {
        "model_type": "bert",
        "hidden_size": WIDTH,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "max_position_embeddings": 64,
    }
    (folder / "config.json").write_text(json.dumps(config))
    model = {
        "type": "WordPiece",
        "vocab": vocabulary,
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "",
        "max_input_chars_per_word": 999,
    }
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": model,
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder


@contextmanager
def hub(folder):
    """Serves the folder under any name. While `breaking`, the weights break off halfway."""
    state = SimpleNamespace(asked=[], breaking=False)

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.asked.append((self.command, self.path, self.headers.get("Range")))
            file = folder / self.path.split("/", 5)[-1]
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            content = file.read_bytes()[start:] if file.is_file() else b""
            self.send_response(206 if start else 200 if content else 404)
            headers = {"Content-Length": len(content), "X-Repo-Commit": COMMIT, "ETag": '"1"'}
            for name, value in (headers if content else {"X-Error-Code": "EntryNotFound"}).items():
                self.send_header(name, str(value))
            self.end_headers()
            return content

        def do_GET(self):
            content = self.do_HEAD()
            self.wfile.write(content[: len(content) // 2] if state.breaking else content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield state
        finally:
            server.shutdown()
