"""A Wine prefix that stands in for a Windows 10 laptop with Microsoft's runtime installed."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from foldwar.install.programs import MICROSOFTS, fetch_python, require
from foldwar.install.set_up import ROOT
from foldwar.install.windows import PYTHON_PACKAGES

PREFIX = ROOT / "build" / "wine"
SYSTEM_32 = PREFIX / "drive_c" / "windows" / "system32"

_LINKER = "x86_64-w64-mingw32-ld"
# Wine 8 lacks this library, which whatever is written in Rust loads for its random numbers.
_RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Wine's own C runtime lacks what numpy needs, and its WMI hangs Python. The rest would open dialogs.
_OVERRIDES = "mscoree,mshtml,wbemprox,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b"
# Wine starts its desktop inside the first program to ask, where it keeps that program's pipes open.
NO_DESKTOP = {"WINEDLLOVERRIDES": f"explorer.exe,rpcss.exe=;{_OVERRIDES}"}


def environment(**more):
    """Has no screen, and nothing of the Python that runs Wine."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "DISPLAY"))}
    wine = {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _OVERRIDES}
    return kept | wine | {"LC_ALL": "C.UTF-8"} | more


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def prepare():
    require({"wine": "wine wine64", _LINKER: "binutils-mingw-w64-x86-64"})
    if (PREFIX / "ready").exists():
        return
    PREFIX.mkdir(parents=True, exist_ok=True)
    for command in (["wine", "wineboot", "-i"], ["wine", "winecfg", "-v", "win10"], ["wineserver", "-w"]):
        subprocess.run(command, env=environment(), check=True)
    for package in fetch_python(PYTHON_PACKAGES):
        if package.name in MICROSOFTS:
            for name in package.files:
                if "/" not in name and not name.startswith("api-"):
                    (SYSTEM_32 / name).unlink(missing_ok=True)
                    shutil.copyfile(PYTHON_PACKAGES / name, SYSTEM_32 / name)
    if not (library := SYSTEM_32 / "bcryptprimitives.dll").exists():
        with TemporaryDirectory() as scratch:
            (exports := Path(scratch, "exports.def")).write_text(_RANDOM_BYTES)
            subprocess.run([_LINKER, "--shared", "--entry", "0", "-o", library, exports], check=True)
    (PREFIX / "ready").touch()


def hide_copy_file_2(search_folder):
    """Wine 8 lacks that call. A Python with this folder on its path copies files without it."""
    (search_folder / "sitecustomize.py").write_text("import _winapi; del _winapi.CopyFile2\n")


def stop():
    """Ends whatever still runs in this prefix, and in no other."""
    subprocess.run(["wineserver", "-k"], env=environment())
