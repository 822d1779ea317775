import gzip
import io
import traceback
from dataclasses import replace
from pathlib import Path

import pytest

from lexshift.corpus.ngrams import download
from lexshift.corpus.ngrams.unpacking import shard_blocks
from lexshift.errors import InputError
from lexshift.steps.corpus import read_ngrams, shard
from lexshift.store.files import read_json
from lexshift.store.shard_cache import is_absent
from shards import RELEASES, Reply, packed, serving

TEXT = b"".join(b"a b c d w%d\t1900\t%d\t1\n" % (n, n * n + 1) for n in range(3000))
FILES = {"s" + suffix: data for suffix, data in (packed(TEXT, r) for r in RELEASES[:2])}
CUT = Reply(share=0.9)
DATE = "Sun, 01 Jul 2012 00:00:00 GMT"
each_format = pytest.mark.parametrize("name", FILES)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(download, "sleep", seconds.append)
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.5)
    return seconds


@pytest.fixture
def server():
    with serving(dict(FILES)) as running:
        yield running


def rows_in(file, location):
    return [row for block in shard_blocks(file, location) for row in block.rows.tolist()]


def fetched(server, name, replies, credentials=""):
    server.faults[name], found = list(replies), []
    url = f"{server.url}/{name}".replace("://", f"://{credentials}")
    assert download.stream_shard(url, lambda file: found.append(rows_in(file, url)))
    [rows] = found
    return rows


def assert_whole(server, name, replies):
    assert fetched(server, name, replies) == rows_in(io.BytesIO(TEXT), "plain")


def both(**how):
    """A cut and then a whole answer from the same kind of server."""
    return [replace(CUT, **how), Reply(**how)]


RESUMED = {
    "cut": [CUT],
    "stall": [replace(CUT, stalls=True)],
    "cut before any byte": [Reply(share=0)],
    "chunked": both(framing="chunked"),
    "date only": both(headers={"ETag": None, "Last-Modified": DATE}),
    "outage": [Reply(status=500), CUT, *[Reply(status=503)] * (download.TRIES - 2)],
    "more cuts than tries": [Reply(share=0.05)] * 3 * download.TRIES,
    "short ranges": [CUT, Reply(most=10), Reply(most=10)],
    "range of no length": [CUT, Reply(share=0.5, framing="none")],
}


@each_format
@pytest.mark.parametrize("case", RESUMED)
def test_no_byte_is_fetched_twice(server, name, case):
    assert_whole(server, name, RESUMED[case])
    assert server.bytes_served == len(FILES[name])


STARTED_AGAIN = {
    "range ignored": both(honours=()),
    "range starts early": [CUT, Reply(shift=-5)],
    "range starts late": [CUT, Reply(shift=5)],
    "range refused": [CUT, Reply(status=416)],
    "range in another encoding": [CUT, Reply(gzips=True)],
    "no length": both(framing="none"),
}


@each_format
@pytest.mark.parametrize("case", STARTED_AGAIN)
def test_what_cannot_be_resumed_starts_again(server, name, case):
    assert_whole(server, name, STARTED_AGAIN[case])
    assert "Range" not in server.request_headers[-1]


@pytest.mark.parametrize(
    "headers",
    [{"ETag": None}, {"ETag": 'W/"1"'}, {"ETag": None, "Last-Modified": DATE, "Date": DATE}],
)
def test_no_range_is_asked_for_without_a_strong_validator(server, headers):
    assert_whole(server, "s.gz", both(headers=headers))
    assert [sent["Range"] for sent in server.request_headers] == [None, None]


@each_format
@pytest.mark.parametrize("honours", [("Range", "If-Range"), ("Range",)])
def test_two_versions_of_one_size_are_not_spliced(server, name, honours):
    old = bytearray(FILES[name])
    old[len(old) // 2] ^= 1
    new, found = FILES[name], []
    server.faults[name] = [replace(CUT, content=bytes(old)), Reply(honours=honours)]

    def read(file):
        if file.seekable():
            file.seek(0)
        found.append(file.read())

    download.stream_shard(f"{server.url}/{name}", read)
    assert found == [new]


@each_format
@pytest.mark.parametrize("framing", ["length", "chunked", "none"])
def test_a_mirror_may_gzip_on_the_fly(server, name, framing):
    assert_whole(server, name, [*both(gzips=True, framing=framing), Reply(gzips=True)])
    assert {sent["Accept-Encoding"] for sent in server.request_headers} == {"identity"}


def test_a_stored_gz_that_is_labelled_as_encoded_is_resumed(server):
    assert_whole(server, "s.gz", both(headers={"Content-Encoding": "gzip"}))
    assert server.bytes_served == len(FILES["s.gz"])


def test_an_unsupported_encoding_is_named(server):
    with pytest.raises(InputError, match="unsupported encoding 'br'"):
        fetched(server, "s.gz", [Reply(headers={"Content-Encoding": "br"})])


LASTING = {
    "500": ([Reply(status=500)] * 99, download.TRIES),
    "500 after a cut": ([CUT, *[Reply(status=500)] * 99], download.TRIES),
    "no progress": ([Reply(share=0)] * 99, download.TRIES),
    "no length": ([replace(CUT, framing="none")] * 99, download.TRIES),
    "range ignored": ([replace(CUT, honours=())] * 99, 2 * download.TRIES),
}


@each_format
@pytest.mark.parametrize("case", LASTING)
def test_a_lasting_fault_is_an_error_after_minutes_of_bounded_tries(server, waits, name, case):
    replies, requests = LASTING[case]
    with pytest.raises(InputError, match=f"{name} could not be fetched: 10 tries failed"):
        fetched(server, name, replies)
    assert len(server.requests) == requests
    assert 300 < sum(waits) < 400


def test_a_server_that_is_down_is_waited_for(server, waits):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="10 tries failed"):
        fetched(server, "s.gz", [])
    assert sum(waits) > 300


@pytest.mark.parametrize(("asked", "waited"), [("90", 90), ("99999", 600), ("soon", 1)])
def test_retry_after_is_heeded_within_bounds(server, waits, asked, waited):
    assert_whole(server, "s.gz", [Reply(status=429, headers={"Retry-After": asked})])
    assert waits == [waited]


@pytest.mark.parametrize(("before", "status"), [([], 401), ([], 403), ([CUT], 403), ([CUT], 404)])
def test_a_refusal_is_not_tried_again(server, before, status):
    with pytest.raises(InputError, match=f"could not be fetched: the server answered {status}"):
        fetched(server, "s.gz", [*before, Reply(status=status)])
    assert len(server.requests) == len(before) + 1


def test_a_damaged_shard_that_arrives_whole_is_fetched_once(server):
    with pytest.raises(InputError, match=r"s\.gz may be cut short"):
        fetched(server, "s.gz", [Reply(content=FILES["s.gz"][:-40])])
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        Reply(status=401),
        Reply(status=500),
        Reply(share=0),
        Reply(content=gzip.compress(b"malformed\n")),
        replace(CUT, framing="none"),
    ],
)
def test_a_password_is_sent_but_not_shown(server, reply):
    credentials = "me:s3cret@"
    with pytest.raises(InputError, match=f"{server.url}/s.gz") as raised:
        fetched(server, "s.gz", [reply] * 99, credentials)
    assert "s3cret" not in "".join(traceback.format_exception(raised.value))
    assert all("Authorization" in sent for sent in server.request_headers)


def test_an_invalid_address_fails_at_once_without_its_password(waits):
    with pytest.raises(InputError, match="not a valid address") as raised:
        download.stream_shard("http://me:s3cret@127.0.0.1:port/s.gz", print)
    assert "s3cret" not in str(raised.value)
    assert not waits


def test_absent_shards(server, tmp_path):
    receipt = tmp_path / "0.json"

    def fetch(may_be_absent):
        shard.run(str(tmp_path / "cache"), [f"{server.url}/late.gz"], may_be_absent, 0, receipt)
        read_ngrams.run("en", [receipt], tmp_path / "corpus")

    with pytest.raises(InputError, match=r"late\.gz was not found"):
        fetch(may_be_absent=False)
    with pytest.raises(InputError, match="None of the 1 shards"):
        fetch(may_be_absent=True)
    server.files["late.gz"] = FILES["s.gz"]
    server.faults["late.gz"] = both(honours=())  # the first start must leave nothing in the way
    fetch(may_be_absent=True)
    assert not is_absent(Path(read_json(receipt)["entry"]))
