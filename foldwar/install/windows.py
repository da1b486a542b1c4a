"""`make windows`: builds a folder that runs on Windows with no internet and no administrator."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from foldwar.install.licences import write_licences
from foldwar.install.programs import (
    MICROSOFTS,
    MINGWS,
    WINDOWS_PYTHON,
    CondaPackage,
    fetch_python,
    install_wheels,
)
from foldwar.install.set_up import ROOT
from foldwar.install.systems import SYSTEMS, resolve

FOLDER = ROOT / "dist" / "Foldwar for Windows"
PYTHON_PACKAGES = ROOT / "build" / "windows-python"
LAUNCHER = "Start on Windows.bat"

_UNUSED_CONDA = ("pip", "tk", "tzdata", "ca-certificates", "python_abi", "libgomp", "_openmp_mutex")
# pillow-heif's wheel is under the GPL, so pi-heif reads HEIC instead. The others serve ONNX Runtime's tools.
_LEFT_OUT = ("pillow-heif", "flatbuffers", "protobuf")
_UNUSED_OF_PYTHON = re.compile(
    r"\.(pdb|lib|pyc|pl)$|^(include|libs|Tools|Scripts|share|etc|Library/(?!bin/.*\.dll$))"
    r"|^Lib/(test|idlelib|tkinter|turtledemo|ensurepip)/|^DLLs/_(test|tkinter|ctypes_test)"
)
_UNUSED_OF_LIBRARIES = (
    "bin",
    "share",
    "cv2/opencv_videoio_ffmpeg*.dll",
    "onnxruntime/capi/onnxruntime.dll",
    "*.dist-info/direct_url.json",
    "numpy/**/tests",
    "scipy/**/tests",
    "networkx/**/tests",
    "skimage/**/tests",
    "scipy/**/*.dll.a",
    # Sample pictures, under other people's terms.
    "skimage/data/*.[!p]*",
    "skimage/data/*.png",
)
_COMMAND = '@"%~dp0python\\python.exe" -I -m foldwar %*\n'
_READ_ME = """\
Foldwar referees Pencil Wars from photos of the sheet.

Copy this whole folder anywhere, or leave it on a USB stick, and double-click "Start on Windows".
It opens in your browser. Press Quit there when you have finished. It needs no internet.

Your battles are kept in your own AppData\\Local\\foldwar, so a newer copy of this folder finds them.
At a command prompt, foldwar.bat is the foldwar command. The manual is in docs.
"""


def build() -> None:
    """Makes the Windows folder afresh."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    print("Fetching Python", flush=True)
    python = [each for each in fetch_python(PYTHON_PACKAGES) if each.name not in MICROSOFTS + _UNUSED_CONDA]
    _copy_python([each for each in python if each.name not in MINGWS], FOLDER / "python")
    print("Fetching the libraries", flush=True)
    site_packages = FOLDER / "python" / "Lib" / "site-packages"
    _install_foldwar(site_packages)
    write_licences(FOLDER / "licences", python, site_packages)
    shutil.copytree(ROOT / "docs", FOLDER / "docs")
    shutil.copy(ROOT / LAUNCHER, FOLDER)
    (FOLDER / "foldwar.bat").write_text(_COMMAND, newline="\r\n")
    (FOLDER / "Read me.txt").write_text(_READ_ME, newline="\r\n")


def _copy_python(packages: list[CondaPackage], folder: Path) -> None:
    for name in (name for package in packages for name in package.files):
        if not _UNUSED_OF_PYTHON.search(name):
            # Beside python.exe, Windows finds a DLL without conda's help.
            target = folder / name.removeprefix("Library/bin/")
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(PYTHON_PACKAGES / name, target)
    (folder / "python.exe").chmod(0o755)


def _install_foldwar(site_packages: Path) -> None:
    resolved = resolve(SYSTEMS[0], WINDOWS_PYTHON)
    if resolved.returncode:
        sys.exit(resolved.stderr)
    libraries = [line for line in resolved.stdout.split() if line.partition("==")[0] not in _LEFT_OUT]
    with TemporaryDirectory() as scratch:
        build_wheel = [
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "--target",
            "wheel",
            "--directory",
            scratch,
        ]
        subprocess.run(build_wheel, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        (wheel,) = Path(scratch).glob("*.whl")
        install_wheels([*libraries, "pi-heif", str(wheel)], site_packages, "--no-deps")
    for unused in [path for pattern in _UNUSED_OF_LIBRARIES for path in site_packages.glob(pattern)]:
        if unused.is_dir():
            shutil.rmtree(unused)
        else:
            unused.unlink(missing_ok=True)


def size_mb(folder: Path) -> float:
    """The size of all the files under a folder."""
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def main() -> None:
    """Builds the folder, zips it and prints both sizes."""
    build()
    print("Zipping", flush=True)
    zipped = Path(shutil.make_archive(str(FOLDER), "zip", FOLDER.parent, FOLDER.name))
    print(f"{FOLDER}: {size_mb(FOLDER):.0f} MB, or {zipped.stat().st_size / 1e6:.0f} MB as {zipped.name}")


if __name__ == "__main__":
    main()
