"""A fresh download, whose pip and app are stood in for, as the real ones would take minutes."""

import shutil

from foldwar.install.set_up import ROOT

_PIP = """
import os, sys
print("pip", sys.argv[-1], file=open(os.environ["LOG"], "a"))
sys.exit(os.environ.get("OFFLINE") or ("No wheel" if "onnxruntime" in sys.argv[-1] else None))
"""


def make_download(home, launcher):
    """Returns its folder. The stand-ins are in `home / "stand-ins"`, and pip's writes to the file $LOG."""
    folder = home / "Zoé's Foldwar (1)"
    for name in (launcher, "pyproject.toml", "foldwar/install/set_up.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (folder / "foldwar" / "__init__.py").touch()
    (folder / "foldwar" / "__main__.py").write_text("import sys; print('started', *sys.argv[1:])")
    for package, source in (("pip", _PIP), ("ensurepip", "")):
        (stand_in := home / "stand-ins" / package).mkdir(parents=True)
        (stand_in / "__init__.py").touch()
        (stand_in / "__main__.py").write_text(source)
    return folder
