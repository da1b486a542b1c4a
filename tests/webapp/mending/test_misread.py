"""Saving a misread, and grading the reader on it."""

import io
import json
import zipfile

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from samples import misreads
from samples.training.misreads import label_misread
from tests.benchmarks.misreads import main as grade
from tests.webapp.battles.table import photo_with_secrets
from tests.webapp.mending.menders import form, of
from vision.read.layers import Layer


def save(client, address, sketch, **changes):
    content = json.dumps(sketch | {"correction": sketch["things"]} | changes).encode()
    reply = client.post(f"{address}/misread", data=form(sketch=content))
    reply.request.input_stream.close()  # the test client spools a large upload to a file, and leaves it open
    return reply


def test_a_misread_holds_the_sheet_alone_and_grades_the_reader(client, tmp_path):
    sketch = client.post("/api/score/sketch", data=form(photo=photo_with_secrets())).json
    (cross,) = of("cross", sketch)
    unseen = {"what": "cross", "at": [cross["at"][0] + 30, cross["at"][1]]}
    reply = save(client, "/api/score", sketch, correction=[*sketch["things"], unseen])

    assert not any(word in reply.data for word in (b"secret", b"Exif", b"knight"))
    with zipfile.ZipFile(io.BytesIO(reply.data)) as archive:
        red, green, _ = np.asarray(Image.open(archive.open("photo.jpg")), int).transpose(2, 0, 1)
        labels = json.loads(archive.read("misread.json"))
    assert (red - green).max() < 120
    assert len(labels["correction"]) == len(labels["reading"]) + 1

    (tmp_path / "one.zip").write_bytes(reply.data)
    (tmp_path / "torn.zip").write_bytes(reply.data[:5000])
    graded = CliRunner().invoke(grade, [str(tmp_path)])
    (total,) = (line for line in graded.output.splitlines() if " all " in line)
    assert total.replace("│", " ").split()[1:4] == ["50.0", "100.0", "100.0"]
    assert (graded.exit_code, "torn.zip: This is not a misread file" in graded.output) == (1, True)


def test_a_misread_of_a_battle_names_nobody_and_lies_on_its_ink(table, tmp_path):
    table.show(1)
    sketch = table.client.post(f"{table.api}/sketch").json
    content = save(table.client, table.api, sketch).data
    assert not any(name in content for name in (b"Green", b"Blue", table.id.encode()))
    (file := tmp_path / "battle.zip").write_bytes(content)
    loaded = misreads.load(file)
    (cross,) = loaded.sheet.marks
    x, y = np.rint(loaded.ink.to_px(cross.at)).astype(int)
    assert loaded.ink.pixels[y - 1 : y + 2, x - 1 : x + 2].max() > 100
    labelled = label_misread(np.random.default_rng(0), loaded)
    assert labelled.marks["px"].tolist() == [pytest.approx((x, y), abs=0.6)]
    assert np.flatnonzero(labelled.known).tolist() == [Layer.DASH, Layer.CROSS]


@pytest.mark.parametrize(
    "damage",
    [{"sheet": None}, {"correction": [7]}, {"corners": [[-9000, 0]] * 4, "crease": [[-9000, 0]] * 2}],
)
def test_a_damaged_sketch_is_refused(table, damage):
    sketch = table.client.post(f"{table.api}/sketch").json
    assert save(table.client, table.api, sketch, **damage).status_code == 422
