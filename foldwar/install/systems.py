"""`make systems`: checks that every library has a wheel for each supported system and Python."""

import os
import subprocess
import sys
from dataclasses import dataclass

from foldwar.install.set_up import ROOT

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
UV = [sys.executable, "-m", "uv", "--quiet", "--native-tls"]


@dataclass(frozen=True)
class System:
    name: str
    platform: str
    macos: str = ""


SYSTEMS = (
    System("Windows, x64", "x86_64-pc-windows-msvc"),
    System("Windows, Arm", "aarch64-pc-windows-msvc"),
    *(
        System(f"macOS {version}, {chip}", f"{architecture}-apple-darwin", f"{version}.0")
        for version in (12, 13, 14, 15)
        for chip, architecture in (("Intel", "x86_64"), ("Apple", "aarch64"))
    ),
    System("Linux, x64", "x86_64-manylinux_2_28"),
    System("Linux, Arm", "aarch64-manylinux_2_28"),
)


def resolve(system: System, python: str) -> subprocess.CompletedProcess[str]:
    """Asks uv for a set of wheels. Its `stdout` lists them, and its `stderr` says why there is none."""
    target = ["--python-platform", system.platform, "--python-version", python, "--only-binary", ":all:"]
    return subprocess.run(
        [*UV, "pip", "compile", "--no-header", "--no-annotate", *target, str(ROOT / "pyproject.toml")],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": system.macos or "12.0"},
        capture_output=True,
        text=True,
    )


def main() -> None:
    """Resolves the wheels for each system and Python, and prints a line a system."""
    faults = []
    for system in SYSTEMS:
        found = {python: resolve(system, python) for python in PYTHONS}
        marks = (f"{python} {'NO ' if each.returncode else 'yes'}" for python, each in found.items())
        print(f"{system.name:18}", *marks, sep="   ", flush=True)
        faults += [
            f"{system.name}, {python}:\n{each.stderr}" for python, each in found.items() if each.returncode
        ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
