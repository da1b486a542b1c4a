"""What a request sends, from a form or as JSON, checked against a model."""

from typing import TypeVar, get_origin

from flask import abort, request
from pydantic import BaseModel, ConfigDict, ValidationError

from rules.record.bounded import has_too_many_values
from rules.text import quoted
from webapp.replies import is_api

_MOST_BYTES = 2**20
# Each may be a fault, which takes a kilobyte to describe.
_MOST_VALUES = 50_000


class Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Write(Fields):
    """A change, which names the version that its sender saw."""

    version: int


_Fields = TypeVar("_Fields", bound=BaseModel)


def parse_body(model: type[_Fields]) -> _Fields:
    """Checks the request's JSON or form against a model, and refuses one that is too large or wrong."""
    if (request.content_length or 0) > _MOST_BYTES:
        abort(413, "That request is over 1 MB. Send less.")
    text = request.get_data(as_text=True) if is_api() else ""
    if has_too_many_values(text, _MOST_VALUES) or sum(map(len, request.form.listvalues())) > _MOST_VALUES:
        abort(413, "That request holds too many values. Send fewer.")
    try:
        if is_api():
            return model.model_validate_json(request.get_data().strip() or b"{}", strict=True)
        return model.model_validate(_form_as_object(model))
    except ValidationError as error:
        abort(422, _complaint(error, model))


def _form_as_object(model: type[BaseModel]) -> dict[str, object]:
    """A field left blank takes its default, or else is null."""
    members: dict[str, object] = {}
    for name, field in model.model_fields.items():
        if get_origin(field.annotation) is list:
            members[name] = request.form.getlist(name)
        elif request.form.get(name) or (name in request.form and field.is_required()):
            members[name] = request.form[name] or None
    return members


def _complaint(error: ValidationError, model: type[BaseModel]) -> str:
    fault = error.errors()[0]
    known = ", ".join(f'"{name}"' for name in model.model_fields)
    if not fault["loc"]:
        return f"Send one JSON object, with {known}."
    field = quoted(fault["loc"][0])
    if fault["type"] == "extra_forbidden":
        return f"There is no field {field}. Send only {known}."
    if fault["type"] == "missing" and len(fault["loc"]) > 1:
        return f"{field} is too short. Add to it."
    if fault["type"] == "missing" or fault["input"] is None:
        return f"{field} is missing. Fill it in."
    return f"{field} will not do. {fault['msg']}."


def uploaded_photo() -> bytes:
    """The bytes of the multipart field `photo`; 422 if there is none."""
    upload = request.files.get("photo")
    if upload is None:
        abort(422, "No photo came with the request. Send one as the multipart field `photo`.")
    return bytes(upload.read())
