"""Stores a database and an export of the present formats: python -m tests.webapp.formats NAME

Run it when a format changes, and keep the files of every release.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.webapp.club import whole_term
from webapp.app import create_app
from webapp.storage.backup import back_up

stem = Path(__file__).with_name(sys.argv[1])
with TemporaryDirectory() as folder:
    app = create_app(Path(folder))
    campaign = whole_term(app.test_client(), app.extensions["database"])
    with app.test_client().get(f"{campaign}/export") as export:
        back_up(Path(folder), stem.with_suffix(".sqlite"))
        stem.with_suffix(".foldwar").write_bytes(export.data)
    app.extensions["database"].close()
