"""A client that plays one battle through the JSON routes."""

import io
from dataclasses import replace
from functools import cache

from PIL import Image

from rules.house import rules_to_table
from samples.photos import DEMO_RULES, demo_photos

photos = cache(demo_photos)


def photo_with_secrets():
    """The demo's first turn, with a red thing beside the sheet and a camera's name in its EXIF."""
    photo, exif, upload = Image.open(io.BytesIO(photos()[1])), Image.Exif(), io.BytesIO()
    room = Image.new("RGB", (photo.width + 500, photo.height), photo.getpixel((2, 2)))
    room.paste(photo)
    room.paste("red", (photo.width + 300, 300, photo.width + 450, 500))
    exif[0x010F] = "A secret camera"
    room.save(upload, "JPEG", exif=exif, quality=92)
    return upload.getvalue()


class Table:
    """Each write names the battle's present version, unless it is given another."""

    def __init__(self, client, battle_id):
        self.client, self.id = client, battle_id
        self.api, self.page = f"/api/battles/{battle_id}", f"/battles/{battle_id}"

    @classmethod
    def start(cls, client, south="Green", north="Blue", **changes):
        rules = rules_to_table(replace(DEMO_RULES, **changes))
        return cls(
            client,
            client.post("/api/battles", json={"south": south, "north": north, "rules": rules}).json["id"],
        )

    @property
    def now(self):
        return self.client.get(self.api).json

    @property
    def lives(self):
        return {soldier["id"]: soldier["life"] for soldier in self.now["soldiers"]}

    def soldier(self, side, kind):
        return next(each for each in self.now["soldiers"] if (each["side"], each["kind"]) == (side, kind))

    def post(self, route, **body):
        return self.client.post(f"{self.api}/{route}", json={"version": self.now["version"]} | body)

    def act(self, do, allow=False, **fields):
        return self.post("actions", action={"do": do, **fields}, allow=allow)

    def upload(self, photo, **fields):
        """`photo` is a file's content, or the number of one of the demo battle's."""
        content = photos()[photo] if isinstance(photo, int) else photo
        form = {"photo": (io.BytesIO(content), "photo.jpg"), "version": self.now["version"]} | fields
        return self.client.post(f"{self.api}/photos", data=form)

    def answer_all(self, reply, **by_topic):
        """Answers each question as given for its topic, or else in the likeliest way."""
        assert reply.status_code in (200, 201), reply.json
        while question := reply.json["question"]:
            reply = self.post("answer", answer=by_topic.get(question["topic"], question["answers"][0]["key"]))
        return reply.json

    def show(self, photo, **by_topic):
        return self.answer_all(self.upload(photo), **by_topic)
