"""Output files: refused before the work starts, and never left half written."""

import os
from pathlib import Path

from benign_sym.errors import InputError


def check_writable(path: str | Path) -> None:
    """Raise InputError unless `write_atomically` could write this path."""
    if Path(path).is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if Path(path).exists() and not (Path(path).is_file() and os.access(path, os.W_OK)):
        raise InputError(f"cannot write {path}: it is not a writable file")
    _write_draft(path, b"").unlink()


def write_atomically(path: str | Path, data: str | bytes) -> None:
    draft = _write_draft(path, data.encode() if isinstance(data, str) else data)
    draft.replace(Path(path).resolve())


def _write_draft(path: str | Path, data: bytes) -> Path:
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return draft
