"""5-grams in the formats of Google's three releases, and a server for them."""

import gzip
import io
import re
import threading
import time
import zipfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

RELEASES = ["20090715", "20120701", "20200217"]
_TAGGINGS = ["{}_NOUN {} {} {} {}", "{} {} _DET_ {} {}", "{} {} {} {} {}_.", "{} {} {} {} {}_VERB"]


def five_grams(dated_texts):
    """Counts by (5-gram, year), with punctuation, case and sentence markers left in."""
    counts = Counter()
    for year, text in dated_texts:
        for sentence in re.split(r"(?<=[.!?])\s+", text):
            tokens = ["_START_", *re.findall(r"\w+(?:'\w+)*|\S", sentence), "_END_"]
            counts.update((tuple(tokens[at : at + 5]), year) for at in range(len(tokens) - 4))
    return counts


def shard_text(counts, release):
    by_ngram = defaultdict(list)
    for (tokens, year), matches in sorted(counts.items()):
        by_ngram[tokens].append((year, matches))
    lines = []
    for number, (tokens, years) in enumerate(by_ngram.items()):
        tagged = [] if release == "20090715" else [_TAGGINGS[number % 4].format(*tokens)]
        for ngram in [" ".join(tokens), *tagged]:
            if release == "20200217":
                lines.append(ngram + "".join(f"\t{year},{n},1" for year, n in years))
            else:
                pages = "\t1" * (release == "20090715")
                lines += [f"{ngram}\t{year}\t{n}{pages}\t1" for year, n in years]
    return "".join(line + "\n" for line in lines).encode()


def packed(text, release):
    """A shard's suffix and bytes."""
    if release != "20090715":
        return ".gz", gzip.compress(text, 1)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("shard.csv", text)
    return ".csv.zip", file.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name, server = self.path.lstrip("/"), self.server
        server.requests.append(name)
        fault = server.faults[name].pop(0) if server.faults.get(name) else None
        if fault == "500" or name not in server.files:
            self.send_error(500 if fault else 404)
            return
        body = server.files[name]
        self.send_response(200)
        if fault != "unsized cut":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault else body)
        if fault == "stall":
            time.sleep(1)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    """A loopback server. `faults[name]` lists faults in turn: 500, cut, unsized cut or stall."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.faults, server.requests = files, {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()
