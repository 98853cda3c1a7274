"""From a BERT's published files to an 8-bit model for CTranslate2. Only weights and JSON are read."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, Literal

import numpy as np

from textcls.encoder.installed import Encoder, Origin
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.progress import report

NEEDED = WEIGHTS, CONFIG, TOKENIZER = "model.safetensors", "config.json", "tokenizer.json"
OPTIONAL = _POOLING, _LENGTH = "1_Pooling/config.json", "sentence_bert_config.json"
MOST_TOKENS = 128  # time grows faster than the length, and the other models read the whole text


def described(folder: Path) -> Encoder:
    if missing := [name for name in NEEDED if not (folder / name).is_file()]:
        raise InputError(
            "The encoder's folder {folder} lacks {files}.", folder=str(folder), files=", ".join(missing)
        )
    with _reading(folder):
        config = _json(folder / CONFIG)
        if config["model_type"] != "bert" or config.get("position_embedding_type", "absolute") != "absolute":
            raise InputError(
                "This encoder is of the kind “{kind}”, and textcls runs only those of the kind “bert”.",
                kind=str(config["model_type"]),
            )
        is_first = _json(folder / _POOLING).get("pooling_mode_cls_token")
        pooling: Literal["mean", "first"] = "first" if is_first else "mean"
        limits = _json(folder / _LENGTH).get("max_seq_length"), config["max_position_embeddings"], MOST_TOKENS
        length = min(filter(None, limits))
        with (folder / WEIGHTS).open("rb") as weights:
            parts = [file_digest(weights, "sha256").hexdigest(), _json(folder / TOKENIZER), pooling, length]
        digest = sha256(json.dumps(parts).encode()).hexdigest()[:32]
        return Encoder(Origin(folder.resolve().name, digest, digest), pooling, length, config["hidden_size"])


def convert(folder: Path, target: Path) -> None:
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    report(Message("Preparing the encoder"))
    with _reading(folder):
        Tokenizer.from_file(folder / TOKENIZER).compile()
        weights = {name.removeprefix("bert."): values for name, values in load_file(folder / WEIGHTS).items()}
        model = _model(_json(folder / CONFIG), weights)
        model.validate()
        model.optimize("int8")
    model.save(str(target))
    shutil.copyfile(folder / TOKENIZER, target / TOKENIZER)


def _model(config: dict[str, Any], weights: dict[str, Any]) -> Any:
    from ctranslate2 import specs

    def joined(part: str, *names: str) -> Any:
        return np.concatenate([weights[f"{name}.{part}"] for name in names], dtype=np.float32)

    def linear(spec: Any, *names: str) -> None:
        spec.weight, spec.bias = joined("weight", *names), joined("bias", *names)

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = joined("weight", f"{name}.LayerNorm"), joined("bias", f"{name}.LayerNorm")

    activations = {
        "gelu": specs.Activation.GELU,
        "gelu_new": specs.Activation.GELUTanh,
        "relu": specs.Activation.RELU,
    }
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=activations[config.get("hidden_act", "gelu")],
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = joined("weight", "embeddings.word_embeddings")
    # Every token is of the first segment, so that segment's vector can be part of each position's.
    segment = joined("weight", "embeddings.token_type_embeddings")[0]
    encoder.position_encodings.encodings = joined("weight", "embeddings.position_embeddings") + segment
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        linear(attention.linear[0], *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{name}.attention.output.dense")
        norm(attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")
    model = specs.TransformerEncoderModelSpec(encoder)
    model.register_vocabulary([str(number) for number in range(len(encoder.embeddings[0].weight))])
    model.config.unk_token, model.config.layer_norm_epsilon = "0", config.get("layer_norm_eps", 1e-12)
    return model


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    from safetensors import SafetensorError

    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, TypeError, LookupError, AttributeError, SafetensorError) as error:
        raise InputError(
            "The encoder's files in {folder} are damaged or incomplete. Copy them again.", folder=str(folder)
        ) from error
