"""Makes or mends the `.venv` that the launchers and `make` use.

    set_up.py [EXTRA]    installs Foldwar, with an extra such as dev, unless that is already done
    set_up.py --check    exits with 0 if this Python will do

It runs before anything is installed, and under a Python that may be too old, so it imports only the
standard library and keeps to old syntax.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

GET_PYTHON = "Get the current Python from https://www.python.org/downloads/, then start Foldwar again."
NOT_INSTALLED = """
Foldwar could not be set up. The lines above say why.
It needs the internet this once, and 1 GB of free disk. Check both, then start it again.
The systems that it runs on are in docs/install.md."""


def fault_of_this_python() -> str | None:
    """Says why Foldwar's libraries cannot be installed for the running Python, if they cannot."""
    if sys.version_info < OLDEST_PYTHON:
        return f"Python {sys.version.split()[0]} is too old for Foldwar. {GET_PYTHON}"
    if sys.maxsize < 2**32 or sys.implementation.name != "cpython" or _is_free_threaded():
        return f"Foldwar needs the ordinary 64-bit Python. {GET_PYTHON}"
    if not importlib.util.find_spec("ensurepip"):
        return "This Python cannot install anything. Run `sudo apt install python3-venv`, then try again."
    return None


def _is_free_threaded() -> bool:
    return bool(sysconfig.get_config_var("Py_GIL_DISABLED"))


def set_up(extra: str) -> None:
    """Installs unless the last install was of this folder and these libraries, and still runs."""
    stamp = VENV / f"ready-{extra or 'run'}"
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    version = _venv_version()
    if version and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting Foldwar up. This takes a few minutes, and only happens once.", flush=True)
    # One that was never finished may have failed because of its Python, so another gets a fresh start.
    if not version or (version != sys.version and not any(VENV.glob("ready-*"))):
        if fault := fault_of_this_python():
            sys.exit(fault)
        _step("1 of 3: making a place for its libraries", [sys.executable, "-m", "venv", "--clear", VENV])
    # On an older Mac, the newest release of a library may have no wheel, and cannot be built.
    install = [str(VENV_PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    _step("2 of 3: fetching its libraries", [*install, "--editable", f".[{extra}]" if extra else "."])
    print("\nStep 3 of 3: looking for a faster way to read photos", flush=True)
    if subprocess.run([*install, "onnxruntime>=1.20"], capture_output=True).returncode:
        print("There is none for this computer. Photos will take a little longer.")
    stamp.write_text(wanted)
    print("Foldwar is set up.\n", flush=True)


def _venv_version() -> str | None:
    """Asks the environment's own Python, which may be gone, too old or without pip."""
    check = f"import sys, pip; assert sys.version_info >= {OLDEST_PYTHON}; print(sys.version, end='')"
    with suppress(OSError, subprocess.CalledProcessError):
        return subprocess.run([VENV_PYTHON, "-c", check], capture_output=True, check=True, text=True).stdout
    return None


def _step(title: str, command: list[str | Path]) -> None:
    print(f"\nStep {title}", flush=True)
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(NOT_INSTALLED)


def _wait_for_turn(lock: IO[bytes]) -> None:
    """Holds a second double-click back until the first has set up. The lock ends with its process."""
    if not _locked(lock):
        print("Another window is setting Foldwar up. Waiting for it...", flush=True)
        while not _locked(lock):
            time.sleep(0.5)


def _locked(lock: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        # Some network drives have no locks.
        pass
    return True


def main(argument: str = "") -> None:
    """Sets up `.venv`, one process at a time. With `--check`, only says what is wrong with this Python."""
    if argument == "--check":
        sys.exit(fault_of_this_python())
    try:
        with (ROOT / ".set-up.lock").open("ab") as lock:
            _wait_for_turn(lock)
            set_up(argument)
    except OSError as error:
        sys.exit(f"Foldwar cannot write in {ROOT} ({error.strerror}). Move that folder into your Documents.")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Start Foldwar again to finish setting it up.")


if __name__ == "__main__":
    main(*sys.argv[1:])
