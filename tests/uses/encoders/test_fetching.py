"""Fetching, from a hub of our own on this machine."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

pytest.importorskip("huggingface_hub", reason="needs the extra `senses`")

from lexshift.errors import InputError
from lexshift.uses.encoders.choice import choose_encoder
from lexshift.uses.encoders.fetching import fetch

COMMIT = "c0ffee" + "0" * 34
NEEDED = ["config.json", "model.safetensors", "tokenizer.json"]
OLDER = ["config.json", "pytorch_model.bin", "vocab.txt"]
MODELS = {
    "us/new": {*NEEDED, *OLDER, "onnx/model.onnx", "tf_model.h5", "modeling.py"},
    "us/old": {*OLDER, "tf_model.h5"},
    "us/data": {"README.md", "config.json"},
}
# The client reads its address once, as it is imported.
PROGRAM = """
import sys
from lexshift.errors import InputError
from lexshift.uses.encoders.choice import choose_encoder
from lexshift.uses.encoders.fetching import fetch
for name in sys.argv[1:]:
    try:
        print(*fetch(choose_encoder(name, "en")), sep="\\t")
    except InputError as error:
        print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        path = self.path.partition("?")[0].removeprefix("/api/models")
        _, owner, model, action, revision, *file = [*path.split("/"), "", ""]
        name = f"{owner}/{model}"
        if name not in MODELS:
            self.answer(404, "", {"X-Error-Code": "RepoNotFound"})
        elif revision not in ("", "main", COMMIT):
            self.answer(404, "", {"X-Error-Code": "RevisionNotFound"})
        elif action == "resolve":
            self.answer(200, file[0], {"X-Repo-Commit": COMMIT, "ETag": etag(file[0])})
        elif action == "tree":
            tree = [
                {"type": "file", "path": f, "size": len(f), "oid": etag(f)} for f in MODELS[name]
            ]
            self.answer(200, json.dumps(tree), {})
        else:
            self.answer(200, json.dumps({"id": name, "sha": COMMIT}), {})

    do_HEAD = do_GET

    def answer(self, status, body, headers):
        self.send_response(status)
        for header in {**headers, "Content-Length": len(body)}.items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def etag(content):
    return hashlib.sha1(content.encode()).hexdigest()


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetched(hub, home, *names, **settings):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("HF_")} | {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(home),
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "no_proxy": "127.0.0.1",
    }
    command = [sys.executable, "-c", PROGRAM, *names]
    done = subprocess.run(
        command, env=environment | settings, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_only_the_files_in_use_are_downloaded_and_only_once(hub, tmp_path):
    lines = fetched(hub, tmp_path, "us/new", f"us/old@{COMMIT}")
    for line, expected in zip(lines, (NEEDED, OLDER), strict=True):
        folder, revision = line.split("\t")
        assert sorted(file.name for file in Path(folder).iterdir()) == expected
        assert revision == COMMIT
    requests = hub.requests
    assert fetched(hub, tmp_path, "us/new", f"us/old@{COMMIT}") == lines
    assert hub.requests == requests


@pytest.mark.parametrize("timeout", ["HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"])
def test_the_endless_timeout_of_a_mirror_s_users_is_no_error(hub, tmp_path, timeout):
    (line,) = fetched(hub, tmp_path, "us/new", **{timeout: "1500000000"})
    assert line.endswith(f"\t{COMMIT}")


def test_a_wrong_name_or_revision_is_told(hub, tmp_path):
    unknown, revision, no_model = fetched(hub, tmp_path, "us/nwe", "us/new@v9", "us/data")
    assert "us/nwe is neither a folder nor a public model" in unknown
    assert "has no revision `v9`" in revision
    assert "it has no tokenizer and no weights" in no_model


def test_no_network_is_told(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    (message,) = fetched(hub, tmp_path, "us/new")
    assert "could not be downloaded" in message
    assert "Check the network" in message


def test_a_folder_must_hold_a_model_and_its_revision_follows_its_files(tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        fetch(choose_encoder(str(tmp_path / "absent"), "en"))
    choice = choose_encoder(str(tmp_path), "en")
    with pytest.raises(InputError, match=r"has no config\.json and no tokenizer and no weights"):
        fetch(choice)
    for name in NEEDED:
        (tmp_path / name).write_text("first")
    folder, revision = fetch(choice)
    (tmp_path / "README.md").write_text("no part of the model")
    assert fetch(choice) == (folder, revision) == (tmp_path, revision)
    (tmp_path / "model.safetensors").write_text("other")
    assert fetch(choice)[1] != revision
