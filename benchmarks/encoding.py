"""Headlines encoded per second. Name a Python that has sentence-transformers, to compare with that."""

import json
import subprocess
import sys
from time import perf_counter, process_time

import textcls
from benchmarks.shared import halves, print_table
from textcls.encoder.installed import DEFAULT, required_encoder
from textcls.encoder.meanings import meanings_of

PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer
model, texts = SentenceTransformer(sys.argv[1], revision=sys.argv[2]), json.load(sys.stdin)
model.encode(texts[:50])
wall, cpu = time.perf_counter(), time.process_time()
model.encode(texts)
print(time.perf_counter() - wall, time.process_time() - cpu)
"""

if __name__ == "__main__":
    encoder, texts = required_encoder(textcls.install_encoder()), halves("thucnews")[1].texts[::5]
    meanings_of(encoder, texts[:50], None)
    wall, cpu = perf_counter(), process_time()
    meanings_of(encoder, texts, None)
    seconds = {"textcls": (perf_counter() - wall, process_time() - cpu)}
    if sys.argv[1:]:  # a Python that has sentence-transformers
        command = [sys.argv[1], "-c", PEER, DEFAULT.name, DEFAULT.revision]
        done = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, check=True)
        seconds["sentence-transformers"] = tuple(map(float, done.stdout.split()))
    rows = [[name, *(round(len(texts) / part) for part in times)] for name, times in seconds.items()]
    print_table(["Headlines", "per second", "per CPU second"], rows)
