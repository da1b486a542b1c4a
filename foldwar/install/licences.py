"""Gathers the licence of everything in the Windows folder."""

import re
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from foldwar.install.programs import CondaPackage

_LICENCE_FILE = re.compile(r"(^|/)[^/]*(licen[cs]e|copying|notice)", re.IGNORECASE)
# What SQLite has in place of a licence.
_PUBLIC_DOMAIN = "blessing"
# pi-heif only links to its libraries' licence. Debian and its kin keep the texts here.
_GNU_TEXTS = Path("/usr/share/common-licenses")
_CODE = (".py", ".pyi", ".pyc")

_PREFACE = """\
Foldwar is under the MIT licence. This folder also holds the programs and libraries below, each as its makers
published it, less some parts that Foldwar does not use. Each one's licence is in the folder of its name.

Some libraries are under the LGPL: libheif and libde265 in pi-heif, and GEOS in shapely. Each is a
separate DLL, which you may replace with a build of your own.
Their source is at github.com/strukturag/libheif, github.com/strukturag/libde265 and libgeos.org.

SQLite is in the public domain, and has no licence.

Microsoft's Visual C++ Redistributable is not here, as it may not be handed on. A few libraries carry a
private copy of one of its files, which their own makers put there: shapely/LICENSE_win32 has the terms.

"""


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    licence: str
    texts: dict[str, Path]  # by the name that each gets in the part's folder

    @property
    def has_its_texts(self) -> bool:
        return all(map(Path.is_file, self.texts.values())) if self.texts else self.licence == _PUBLIC_DOMAIN


def write_licences(folder: Path, python: Iterable[CondaPackage], site_packages: Path) -> None:
    """Stops the build if anything has no licence text."""
    parts = [*map(_conda_part, python), *map(_wheel_part, distributions(path=[str(site_packages)]))]
    if bare := [part.name for part in parts if not part.has_its_texts]:
        sys.exit(f"There is no licence text for {', '.join(bare)}. Find it, or leave that library out.")
    for part in parts:
        for name, text in part.texts.items():
            target = folder / part.name / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, target)
    lines = sorted((f"{part.name} {part.version}: {part.licence}\n" for part in parts), key=str.lower)
    (folder / "README.txt").write_text(_PREFACE + "".join(lines), encoding="utf-8", newline="\r\n")


def _conda_part(package: CondaPackage) -> Part:
    folder = package.unpacked / "info" / "licenses"
    texts = {str(file.relative_to(folder)): file for file in folder.rglob("*") if file.is_file()}
    texts |= {Path(name).name: package.unpacked / name for name in package.files if "share/licenses/" in name}
    return Part(package.name, package.version, package.licence, texts)


def _wheel_part(wheel: Distribution) -> Part:
    texts = {
        re.sub(r"^[^/]*\.dist-info/(licenses/)?", "", str(file)): Path(file.locate())
        for file in wheel.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in _CODE
    }
    if wheel.name.replace("-", "_") == "pi_heif":
        texts |= {f"{name}.txt": _GNU_TEXTS / name for name in ("LGPL-3", "GPL-3")}
    licence = "".join(wheel.metadata.get_all("License-Expression", [])) or "see its folder"
    return Part(wheel.name, wheel.version, licence, texts)
