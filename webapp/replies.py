"""One view for a page and for its JSON under /api/, so that a client can do all that a page can."""

from collections.abc import Callable, Mapping

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.access import Who, allow

_View = Callable[..., ResponseReturnValue]


def page_and_api(blueprint: Blueprint, method: str, path: str, who: Who) -> Callable[[_View], _View]:
    """Routes both `path` and `/api` + `path` to a view."""

    def register(view: _View) -> _View:
        for rule in (path, f"/api{path}"):
            blueprint.add_url_rule(rule, view_func=allow(who)(view), methods=[method])
        return view

    return register


def is_api() -> bool:
    """Whether the request is for a JSON route."""
    return request.path.startswith("/api/")


def wants_json() -> bool:
    """A page's script asks for JSON too, so that a refusal leaves its form filled in."""
    return is_api() or request.accept_mimetypes.best == "application/json"


def show(template: str, body: Mapping[str, object], **for_the_page: object) -> ResponseReturnValue:
    """The answer to a read: its JSON for a client, and its page for a person."""
    return jsonify(body) if is_api() else render_template(template, **body, **for_the_page)


def done(body: Mapping[str, object], then: str, status: int = 200) -> ResponseReturnValue:
    """The answer to a write: its JSON for a client, and the page to go to for a person."""
    if is_api():
        return jsonify(body), status
    return jsonify(then=then) if wants_json() else redirect(then, 303)
