"""Fetches one shard, with time-outs and a bounded number of tries."""

import shutil
import tempfile
from collections.abc import Callable
from typing import IO, cast

import requests
import tenacity
import urllib3

from lexshift.errors import InputError

TIMEOUT_SECONDS = 30
TRIES = 5
FIRST_WAIT_SECONDS = 1.0
_FAULTS = (requests.RequestException, urllib3.exceptions.HTTPError)


def stream_shard(url: str, consume: Callable[[IO[bytes]], None]) -> bool:
    """Hand the shard's bytes to `consume`, from the start on each try. False if there is none."""
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_FAULTS),
        stop=tenacity.stop_after_attempt(TRIES),
        wait=tenacity.wait_exponential(FIRST_WAIT_SECONDS),
        reraise=True,
    )
    try:
        return retrying(_try_once, url, consume)
    except _FAULTS as error:
        raise InputError(
            f"{url} could not be fetched in {TRIES} tries ({error}). Check the network and "
            "`corpus.url`, then run the same command again: finished shards are kept."
        ) from None


def _try_once(url: str, consume: Callable[[IO[bytes]], None]) -> bool:
    with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        if response.status_code == requests.codes.not_found:
            return False
        response.raise_for_status()
        try:
            _hand_over(response, consume, url.endswith(".zip"))
        except InputError as error:
            if "Content-Length" in response.headers or response.raw.chunked:
                raise
            # With no length stated, a cut connection shows only as a damaged shard.
            raise requests.ConnectionError(error) from None
    return True


def _hand_over(
    response: requests.Response, consume: Callable[[IO[bytes]], None], is_zip: bool
) -> None:
    if is_zip:
        # A zip's index is at its end. The file has no name, so even a killed job leaves none.
        with tempfile.TemporaryFile() as spool:
            shutil.copyfileobj(response.raw, spool)
            consume(spool)
    else:
        response.raw.auto_close = False
        consume(cast(IO[bytes], response.raw))
