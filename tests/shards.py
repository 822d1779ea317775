"""5-grams in the formats of Google's three releases, and a server for them."""

import gzip
import io
import re
import threading
import time
import zipfile
import zlib
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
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


@dataclass
class Reply:
    """How the server answers one request. By default it does so faultlessly."""

    status: int | None = None  # an error
    share: float = 1  # of the body that is sent before the connection is cut
    stalls: bool = False
    framing: str = "length"  # or "chunked" or "none"
    content: bytes | None = None  # instead of the file's
    gzips: bool = False
    honours: tuple[str, ...] = ("Range", "If-Range")
    shift: int = 0  # from the start of the range that was asked for
    most: int | None = None  # bytes in a range
    headers: dict[str, str | None] = field(default_factory=dict)  # None leaves one out


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name, server = self.path.lstrip("/"), self.server
        server.requests.append(name)
        server.request_headers.append(self.headers)
        reply = server.faults[name].pop(0) if server.faults.get(name) else Reply()
        if reply.status or name not in server.files:
            self._answer(reply.status or 404, reply.headers, b"", reply)
            return
        body = reply.content or server.files[name]
        headers = {"ETag": f'"{zlib.crc32(body)}"'} | reply.headers
        if reply.gzips:
            body = gzip.compress(body, len(server.requests) % 2)  # other bytes than last time
            headers["Content-Encoding"] = "gzip"
        is_same = self.headers["If-Range"] == (headers["ETag"] or headers.get("Last-Modified"))
        wanted = "Range" in reply.honours and self.headers["Range"]
        if wanted and (is_same or "If-Range" not in reply.honours):
            start = int(wanted.removeprefix("bytes=").rstrip("-")) + reply.shift
            part = body[start:][: reply.most]
            headers["Content-Range"] = f"bytes {start}-{start + len(part) - 1}/{len(body)}"
            self._answer(206, headers, part, reply)
        else:
            self._answer(200, headers, body, reply)

    def _answer(self, status, headers, body, reply):
        sent = body[: int(len(body) * reply.share)]
        self.server.bytes_served += len(sent)
        if reply.framing == "length":
            headers = headers | {"Content-Length": str(len(body))}
        elif reply.framing == "chunked":
            headers = headers | {"Transfer-Encoding": "chunked"}
            sent = b"%x\r\n%b\r\n" % (len(sent), sent) + b"0\r\n\r\n" * (sent == body)
        self.send_response_only(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, value)
        with suppress(ConnectionError):  # the client hangs up on an answer that it cannot use
            self.end_headers()
            self.wfile.write(sent)
        if reply.stalls:
            time.sleep(1)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    """A loopback server. `faults[name]` lists the `Reply` to each request in turn."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.faults, server.requests = files, {}, []
        server.request_headers, server.bytes_served = [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()
