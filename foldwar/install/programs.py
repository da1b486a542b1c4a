"""The programs that building and testing for Windows need, and Windows' own packages."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from foldwar.install.systems import UV

WINDOWS_PYTHON = "3.13"
# Their licences do not let them be handed on with an application. Windows 10 has the first already.
MICROSOFTS = ("ucrt", "vc14_runtime", "vcomp14", "vc")
# Fetched only for their licence texts: pi-heif carries these libraries without them.
MINGWS = ("libgcc", "libwinpthread")


@dataclass(frozen=True)
class CondaPackage:
    name: str
    version: str
    licence: str
    unpacked: Path  # the package as it was downloaded, with its licence texts
    files: list[str]


def require(debian_packages: Mapping[str, str]) -> None:
    """Installs the Debian packages of whichever of these programs are missing."""
    missing = [program for program in debian_packages if not shutil.which(program)]
    if missing and shutil.which("apt-get"):
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        packages = " ".join(debian_packages[program] for program in missing).split()
        subprocess.run([*apt, "update"])
        subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *packages])
    if missing := [program for program in missing if not shutil.which(program)]:
        sys.exit(f"Install {' and '.join(missing)}, put it on your PATH, and try again.")


def fetch_python(folder: Path) -> list[CondaPackage]:
    """Puts conda-forge's Python for Windows in a folder, unless it is there."""
    if not (folder / "python.exe").exists():
        require({"micromamba": "micromamba"})
        shutil.rmtree(folder, ignore_errors=True)
        create = ["micromamba", "create", "--quiet", "--yes", "--platform", "win-64", "--prefix", str(folder)]
        source = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, f"python={WINDOWS_PYTHON}", *MICROSOFTS, *MINGWS], check=True)
    records = [json.loads(file.read_bytes()) for file in sorted(folder.glob("conda-meta/*.json"))]
    return [
        CondaPackage(
            each["name"], each["version"], each["license"], Path(each["extracted_package_dir"]), each["files"]
        )
        for each in records
    ]


def install_wheels(requirements: Iterable[str], folder: Path, *options: str) -> None:
    """Unpacks Windows' wheels into a folder."""
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", WINDOWS_PYTHON]
    install = [*UV, "pip", "install", "--link-mode", "copy", "--only-binary", ":all:", *target, *options]
    subprocess.run([*install, "--python", sys.executable, "--target", str(folder), *requirements], check=True)
