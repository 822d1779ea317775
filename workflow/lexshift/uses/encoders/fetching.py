"""An encoder's files on this machine."""

import hashlib
from contextlib import suppress
from pathlib import Path

from huggingface_hub import constants, errors, snapshot_download

from lexshift.errors import InputError
from lexshift.ownership import digest_of
from lexshift.uses.encoders.choice import EncoderChoice

_SETTINGS = ["tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"]
# Each part's files in the present format, and in the older one that some models still have alone.
_PARTS = {
    "config.json": (["config.json"], []),
    "tokenizer": (["tokenizer.json"], ["vocab.txt", "vocab.json", "merges.txt", "*.model"]),
    "weights": (
        ["model.safetensors", "model-*.safetensors"],
        ["pytorch_model.bin", "pytorch_model-*.bin"],
    ),
}
_INDEXES = ["model.safetensors.index.json", "pytorch_model.bin.index.json"]
_USUAL_FILES = [*_SETTINGS, *_INDEXES, *(name for usual, _ in _PARTS.values() for name in usual)]
_REMEDY = "Set `senses.encoder` to a model's name on the Hugging Face hub, or to a model's folder."
# Users of some mirrors set a timeout of decades, and the client's sockets overflow past 24 days.
_LONGEST_WAIT_SECONDS = 24 * 60 * 60


def fetch(choice: EncoderChoice) -> tuple[Path, str]:
    """The model's folder, and its commit on the hub or else a checksum of its files.

    A model that is already in the hub's cache needs no network.
    """
    folder = Path(choice.name) if choice.is_folder else _cached(choice) or _downloaded(choice)
    if not folder.is_dir():
        raise InputError(f"The encoder {choice.name} is not a folder. {_REMEDY}")
    if missing := _missing_parts(folder):
        raise InputError(
            f"{choice.name} holds no model: it has no {' and no '.join(missing)}. {_REMEDY}"
        )
    return folder, _checksum(folder) if choice.is_folder else folder.name


def _cached(choice: EncoderChoice) -> Path | None:
    with suppress(errors.LocalEntryNotFoundError, errors.HFValidationError):
        folder = _snapshot(choice, _USUAL_FILES, local_files_only=True)
        return None if _missing_parts(folder) else folder
    return None


def _downloaded(choice: EncoderChoice) -> Path:
    for timeout in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
        setattr(constants, timeout, min(getattr(constants, timeout), _LONGEST_WAIT_SECONDS))
    try:
        folder = _snapshot(choice, _USUAL_FILES)
        older = [name for part in _missing_parts(folder) for name in _PARTS[part][1]]
        return _snapshot(choice, older) if older else folder
    except errors.RevisionNotFoundError:
        raise InputError(
            f"The encoder {choice.name} has no revision `{choice.revision}`. Correct what follows "
            "the @ in `senses.encoder`, or leave it out."
        ) from None
    except errors.RepositoryNotFoundError, errors.HFValidationError:
        raise InputError(
            f"{choice.name} is neither a folder nor a public model on the Hugging Face hub. "
            "Correct `senses.encoder`, or set HF_TOKEN if the model is private or gated."
        ) from None
    except Exception as error:  # the client also lets its HTTP library's own errors through
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise InputError(
            f"The encoder {choice.name} could not be downloaded ({cause}). Check the network and "
            "the free disk space, or copy the Hugging Face cache from a machine that has the model."
        ) from None


def _snapshot(choice: EncoderChoice, files: list[str], local_files_only: bool = False) -> Path:
    folder = snapshot_download(
        choice.name,
        revision=choice.revision,
        allow_patterns=files,
        local_files_only=local_files_only,
    )
    return Path(str(folder))


def _files(folder: Path, patterns: list[str]) -> list[Path]:
    return sorted(file for pattern in patterns for file in folder.glob(pattern) if file.is_file())


def _missing_parts(folder: Path) -> list[str]:
    return [part for part, (usual, older) in _PARTS.items() if not _files(folder, usual + older)]


def _checksum(folder: Path) -> str:
    files = _files(folder, _SETTINGS)
    for usual, older in _PARTS.values():
        files += _files(folder, usual) or _files(folder, older)
    return hashlib.sha256("".join(map(digest_of, files)).encode()).hexdigest()[:40]
