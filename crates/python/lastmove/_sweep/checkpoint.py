"""The record of a sweep's finished tasks: a heading, then for each task a line with a checksum and JSON."""

import hashlib
import json
import os
import zlib
from collections.abc import Mapping

from .._errors import CheckpointError
from .._solution import Json
from .._source import Source
from .point import Point
from .task import Task, key_of

FORMAT = b"lastmove sweep "
VERSION = b"1 "


class Checkpoint:
    """With no path, it keeps nothing."""

    def __init__(self, path: str | os.PathLike[str] | None, source: Source) -> None:
        # Line ends change when a rules file moves between systems.
        digest = hashlib.sha256(source.content.replace(b"\r\n", b"\n")).hexdigest()
        self._heading = FORMAT + VERSION + digest.encode() + b"\n"
        self._file = None if path is None else open(os.fspath(path), "a+b")  # noqa: SIM115

    def restore(self, points: Mapping[str, Point]) -> None:
        """Give the points what the file holds for them, and make it ready for more."""
        if self._file is None:
            return
        self._file.seek(0)
        heading = self._file.readline(len(self._heading))
        if heading != self._heading:
            self._refuse_unless_cut_short(heading)
            self._file.truncate(0)
            self._append(self._heading)
            return
        length = len(heading)
        for number, line in enumerate(self._file, 2):
            # A line without an end was being written when the program died.
            if not line.endswith(b"\n"):
                break
            checksum, _, content = line[:-1].partition(b" ")
            if checksum != _checksum(content):
                raise CheckpointError(f"{self._file.name} is damaged at line {number}")
            entry = json.loads(content)
            if point := points.get(key_of(entry["constants"])):
                if not point.data and entry["starts"] is not None:
                    raise CheckpointError(f"{self._file.name} lacks a line before line {number}")
                point.take(entry["starts"], entry["solution"])
            length += len(line)
        self._file.truncate(length)

    def add(self, task: Task, data: Json) -> None:
        if self._file is not None and "starts" in data:
            content = json.dumps({"constants": task.constants, "starts": task.starts, "solution": data}).encode()
            self._append(_checksum(content) + b" " + content + b"\n")

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _refuse_unless_cut_short(self, heading: bytes) -> None:
        assert self._file is not None
        if self._heading.startswith(heading):
            return
        if heading.startswith(FORMAT + VERSION):
            raise CheckpointError(f"{self._file.name} is the checkpoint of other rules")
        if heading.startswith(FORMAT):
            raise CheckpointError(f"{self._file.name} has a format that this version of lastmove does not know")
        raise CheckpointError(f"{self._file.name} is not the checkpoint of a sweep")

    def _append(self, line: bytes) -> None:
        assert self._file is not None
        self._file.write(line)
        self._file.flush()
        os.fsync(self._file.fileno())


def _checksum(content: bytes) -> bytes:
    return b"%08x" % zlib.crc32(content)
