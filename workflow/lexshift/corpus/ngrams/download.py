"""Fetches one shard as a stream that outlasts cut connections and short outages."""

import io
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from time import sleep
from typing import IO, Any

import requests
import tenacity
import urllib3
from isal import igzip, isal_zlib

from lexshift.corpus.formats.entries import damaged
from lexshift.errors import InputError

TIMEOUT_SECONDS = 30
TRIES = 10
_BACKOFF = tenacity.wait_exponential(max=120)  # six minutes over all the tries
_RETRY_AFTER = urllib3.Retry(retry_after_max=600)
_NETWORK_FAULTS = (requests.RequestException, urllib3.exceptions.HTTPError)
_CREDENTIALS = re.compile(r"(?<=://).*@")


class _Failure(Exception):
    """Passes through the shard's reader, which takes an OSError, as requests raises, for damage."""


class _Interrupted(_Failure):
    """Worth another request for the same bytes."""

    retry_after = 0.0


class _CannotResume(_Failure):
    """Worth another download from the first byte."""


def stream_shard(url: str, consume: Callable[[IO[bytes]], None]) -> bool:
    """Hand the shard's bytes to `consume`, anew if they cannot be resumed. False if absent."""
    try:
        return _retrying(_CannotResume)(_stream_once, url, consume)
    except _Failure as error:
        message = (
            f"{url} could not be fetched: {error}. Check the network and `corpus.url`, then run "
            "the same command again: finished shards are kept."
        )
    except InputError as error:
        message = str(error)
    raise InputError(message.replace(url, _CREDENTIALS.sub("", url)))


def _stream_once(url: str, consume: Callable[[IO[bytes]], None]) -> bool:
    download = _Download(url)
    with io.BufferedReader(download) as file:
        if not _retrying(_Interrupted)(download.start):
            return False
        try:
            if url.endswith(".zip"):
                # A zip's index is at its end. The file has no name, so a killed job leaves none.
                with tempfile.TemporaryFile() as spool:
                    _copy_decoded(file, download.encoding, spool, url)
                    consume(spool)
            else:
                # Only the content shows whether a .gz was gzipped again, so its reader decides.
                consume(file)
        except InputError as error:
            if download.may_be_cut:
                raise _CannotResume(error) from None
            raise
    return True


def _copy_decoded(file: IO[bytes], encoding: str, target: IO[bytes], url: str) -> None:
    try:
        shutil.copyfileobj(file if encoding == "identity" else igzip.open(file), target)
    except (EOFError, igzip.BadGzipFile, isal_zlib.error) as error:  # type: ignore[misc]
        raise damaged(url, error) from None


class _Download(io.RawIOBase):
    """One version of a file, still in its Content-Encoding, since ranges count those bytes."""

    def __init__(self, url: str) -> None:
        self._url, self._position = url, 0
        self._response: requests.Response | None = None
        self._retrying = _retrying(_Interrupted)
        self.may_be_cut = False

    def start(self) -> bool:
        """Make the first request. False if there is no such file."""
        response = self._request({})
        if response.status_code == HTTPStatus.NOT_FOUND:
            return False
        if response.status_code != HTTPStatus.OK:
            raise _refusal(response)
        self.encoding = _encoding(response)
        if self.encoding not in ("identity", "gzip", "x-gzip"):
            raise _Failure(f"the server sends it in the unsupported encoding {self.encoding!r}")
        self._size: int | None = response.raw.length_remaining
        self._version = {name: response.headers.get(name) for name in ("ETag", "Last-Modified")}
        self._validator = _validator(response)
        return True

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Each read has its own tries, so any progress resets the count.
        data = self._retrying(self._read, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        self._disconnect()
        super().close()

    def _read(self, most: int) -> bytes:
        if self._position == self._size:
            return b""
        body = (self._response or self._resume()).raw
        try:
            data = body.read1(most)  # `read` would drop what it had gathered before a time-out
            if not data and self._size is not None:
                raise urllib3.exceptions.IncompleteRead(self._position, self._size - self._position)
        except _NETWORK_FAULTS as error:
            self._disconnect()
            raise (_Interrupted if self._validator else _CannotResume)(error) from None
        # With no length and no chunks, a cut looks like the end and shows only as a damaged shard.
        self.may_be_cut = not data and not body.chunked
        return data

    def _resume(self) -> requests.Response:
        response = self._request(
            {"Range": f"bytes={self._position}-", "If-Range": self._validator or ""}
        )
        if not response.ok and response.status_code not in (
            HTTPStatus.PRECONDITION_FAILED,
            HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE,
        ):
            self._disconnect()
            raise _refusal(response)
        span = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("Content-Range", ""))
        if not (
            response.status_code == HTTPStatus.PARTIAL_CONTENT
            and span
            and int(span[1]) == self._position
            and self._size in (None, int(span[2]))
            and _encoding(response) == self.encoding
            # Some servers honour Range and ignore If-Range.
            and all(response.headers.get(name, old) == old for name, old in self._version.items())
        ):
            raise _CannotResume("it changed, or the server does not resume a cut download")
        self._size = int(span[2])
        return response

    def _request(self, headers: dict[str, str]) -> requests.Response:
        self._disconnect()
        headers = headers | {"Accept-Encoding": "identity"}
        try:
            self._response = requests.get(
                self._url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS
            )
        except ValueError:  # its text may quote a password
            raise _Failure("it is not a valid address") from None
        except _NETWORK_FAULTS as error:
            raise _Interrupted(error) from None
        return self._response

    def _disconnect(self) -> None:
        if self._response is not None:
            self._response.close()
            self._response = None


def _encoding(response: requests.Response) -> str:
    return response.headers.get("Content-Encoding", "").lower() or "identity"


def _validator(response: requests.Response) -> str | None:
    """What If-Range can name these very bytes by, if anything."""
    headers = response.headers
    if _encoding(response) != "identity" and response.raw.length_remaining is None:
        return None  # compressed on the fly, and perhaps to other bytes next time
    if tag := headers.get("ETag"):
        return None if tag.startswith("W/") else tag
    # A file written in this second may change again and keep its date.
    modified = headers.get("Last-Modified")
    return None if modified == headers.get("Date") else modified


def _refusal(response: requests.Response) -> _Failure:
    status = response.status_code
    message = f"the server answered {status} {response.reason}"
    if status < 500 and status not in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
        return _Failure(message)
    fault = _Interrupted(message)
    with suppress(urllib3.exceptions.InvalidHeader):
        fault.retry_after = _RETRY_AFTER.get_retry_after(response.raw) or 0
    return fault


def _retrying(fault: type[_Failure]) -> tenacity.Retrying:
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(fault),
        stop=tenacity.stop_after_attempt(TRIES),
        wait=lambda state: max(_BACKOFF(state), getattr(_fault_of(state), "retry_after", 0)),
        sleep=sleep,
        retry_error_callback=_give_up,
    )


def _give_up(state: tenacity.RetryCallState) -> None:
    raise _Failure(f"{TRIES} tries failed ({_fault_of(state)})")


def _fault_of(state: tenacity.RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None
