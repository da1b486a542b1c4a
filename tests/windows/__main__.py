"""`make test-windows`: builds the Windows folder, uses it under Wine, and runs the tests on its Python.

Any arguments name the tests to run on that Python, in place of all that need no browser.
"""

import subprocess
import sys

from foldwar.install import windows
from foldwar.install.programs import install_wheels
from foldwar.install.set_up import ROOT
from tests.windows import wine

TEST_LIBRARIES = ROOT / "build" / "windows-test-libraries"
# The tests write HEIC files, which the folder's own library cannot.
_NEEDED = ["pytest", "hypothesis", "build", "hatchling", "pillow-heif"]
# A test that hangs ends the run, and shows where each thread stands.
_NO_HANGING = ["-o", "faulthandler_timeout=900", "-o", "faulthandler_exit_on_timeout=true"]


def main(chosen):
    windows.build()
    wine.prepare()
    install_wheels(_NEEDED, TEST_LIBRARIES)
    try:
        print("\nThe tests that need no browser, on the folder's Python", flush=True)
        tested = run_tests(chosen or ["--ignore", "tests/browser"])
        print("\nThe folder, as a school would use it", flush=True)
        used = subprocess.run([sys.executable, "-m", "pytest", "-q", "tests/windows/folder.py"], cwd=ROOT)
    finally:
        wine.stop()
    sys.exit(used.returncode or tested.returncode)


def run_tests(arguments):
    wine.hide_copy_file_2(TEST_LIBRARIES)
    search_path = ";".join(map(wine.windows_path, (ROOT, TEST_LIBRARIES)))
    command = [
        "wine",
        windows.FOLDER / "python" / "python.exe",
        "-m",
        "pytest",
        "-q",
        *_NO_HANGING,
        *arguments,
    ]
    # Compiled files would otherwise litter the folder that is handed on.
    cache = wine.windows_path(ROOT / "build" / "windows-pycache")
    environment = wine.environment(PYTHONPATH=search_path, PYTHONPYCACHEPREFIX=cache)
    # Windows' Python cannot start on every kind of Unix stream, but it can on pipes.
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **streams) as tests:
        while said := tests.stdout.read1():
            print(said.decode(errors="replace"), end="", flush=True)
    return tests


if __name__ == "__main__":
    main(sys.argv[1:])
