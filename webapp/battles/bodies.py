"""What the JSON routes accept."""

from typing import Annotated, Any, TypeVar

from flask import abort, request
from pydantic import BaseModel, ConfigDict, Discriminator, ValidationError

from rules.battle import AgreeDraw, Base, CallTime, Heal, Pass, Resign, SetLife, Strike
from rules.house import HouseRules, rules_from_table
from rules.house.words import quoted
from rules.record import MAX_BYTES, Overrule, TakeBack

# Whatever leaves ink is read from a photo instead.
Declared = Strike | Heal | Base | Pass | Resign | AgreeDraw | CallTime | SetLife | Overrule | TakeBack


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class NewBattle(Body):
    south: str = ""
    north: str = ""
    rules: str | dict[str, Any] = "classic"

    @property
    def house_rules(self) -> HouseRules:
        return rules_from_table({"preset": self.rules} if isinstance(self.rules, str) else self.rules)


class Write(Body):
    version: int


class Answering(Write):
    answer: str


class Acting(Write):
    action: Annotated[Declared, Discriminator("do")]
    allow: bool = False


class Previewing(Body):
    action: Overrule


_Body = TypeVar("_Body", bound=Body)


def body(shape: type[_Body]) -> _Body:
    request.max_content_length = MAX_BYTES
    try:
        return shape.model_validate_json(request.get_data() or b"{}")
    except ValidationError as error:
        fault = error.errors()[0]
        place = quoted(".".join(map(str, fault["loc"]))) if fault["loc"] else "The body"
        abort(422, f"{place} will not do: {fault['msg'][:300]}. Send JSON as docs/battles.md describes.")


def uploaded_photo() -> bytes:
    upload = request.files.get("photo")
    if upload is None:
        abort(422, "No photo came with the request. Send one as the multipart field `photo`.")
    return bytes(upload.read())
