"""Exporting a campaign, spoiling the file, and importing it."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart


def exported(client, campaign):
    with client.get(f"{campaign}/export") as answer:
        return answer.data


def imported(client, content):
    # Left to itself, the test client spools a large body to a file that it never closes.
    boundary, body = encode_multipart({"file": FileStorage(io.BytesIO(content), "club.foldwar")})
    content_type = f'multipart/form-data; boundary="{boundary}"'
    return client.post("/api/campaigns/import", data=body, content_type=content_type)


def rewritten(content, change):
    """`change(path, data)` gives a member's new path and data, or None to leave it out."""
    changed = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as old, ZipFile(changed, "w", ZIP_DEFLATED) as new:
        for member in filter(None, (change(path, old.read(path)) for path in old.namelist())):
            new.writestr(*member)
    return changed.getvalue()


def replacing(member, old, new):
    return lambda content: rewritten(
        content, lambda path, data: (path, data.replace(old, new) if path.endswith(member) else data)
    )
