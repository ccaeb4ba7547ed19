"""Finished work, kept across an interruption: a header, then one line of JSON for each job."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from benign_sym import limits
from benign_sym.errors import InputError
from benign_sym.files import check_writable, write_atomically
from benign_sym.results import StatementResult

_HEADER = b'{"benign_sym_resume":1}\n'
_LINE = msgspec.json.Decoder(tuple[str, StatementResult])


class Journal:
    def __init__(self, path: str | Path) -> None:
        check_writable(path)
        self.path, self.results = Path(path), {}
        if not self.path.exists() or not self.path.stat().st_size:
            write_atomically(path, _HEADER)
        if self.path.stat().st_size > limits.RUN_BYTES:
            raise InputError(f"{path} is larger than {limits.RUN_BYTES:,} bytes: resume elsewhere")
        header, *lines = self.path.read_bytes().splitlines()
        if header != _HEADER.strip():
            raise InputError(f"{path} is not a resume file, and was left as it is: name a new one")
        for line in lines:
            # A kill can tear a line. Its job is simply done again.
            with suppress(ValueError, RecursionError):
                key, result = _LINE.decode(line)
                self.results[key] = result

    def keep(self, key: str, result: StatementResult) -> None:
        try:
            with self.path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode((key, result)))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from None
