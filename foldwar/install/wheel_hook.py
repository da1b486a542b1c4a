"""Builds a wheel that installs only `foldwar`, by nesting the other top-level folders inside it.

Installed under their own names, they would clash with a user's `rules.py` and with other packages.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHIPPED = ("foldwar", "rules", "vision", "webapp", "samples/__init__.py", "samples/photos")
NEST = Path("foldwar", "_internal")

_IMPORT = re.compile(rb"^([ \t]*from )(rules|vision|webapp|samples)\b", re.MULTILINE)
# `import rules.x` binds the name `rules`, so it cannot be rewritten in the same way.
_PLAIN_IMPORT = re.compile(rb"^[ \t]*import (rules|vision|webapp|samples)\b", re.MULTILINE)


class NestingHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root, self._stage = Path(self.root), TemporaryDirectory()
        for name in shipped_files(root):
            staged = Path(self._stage.name, name if name.parts[0] == "foldwar" else NEST / name)
            staged.parent.mkdir(parents=True, exist_ok=True)
            content = (root / name).read_bytes()
            staged.write_bytes(nested(content, name) if name.suffix == ".py" else content)
        Path(self._stage.name, NEST, "__init__.py").touch()
        build_data["force_include"][str(Path(self._stage.name, "foldwar"))] = "foldwar"


def shipped_files(root: Path) -> Iterator[Path]:
    """The files that go into the wheel, relative to `root`."""
    for top in map(root.joinpath, SHIPPED):
        for file in [top] if top.is_file() else top.rglob("*"):
            name = file.relative_to(root)
            is_litter = any(part.startswith((".", "__pycache__")) for part in name.parts)
            if file.is_file() and not is_litter and not name.is_relative_to("foldwar/install"):
                yield name


def nested(source: bytes, name: Path) -> bytes:
    """Points a file's imports at the nested folders."""
    if plain := _PLAIN_IMPORT.search(source):
        raise ValueError(f"{name}: write `from {plain[1].decode()}.x import y`, which the wheel can rewrite.")
    return _IMPORT.sub(rb"\1foldwar._internal.\2", source)
