"""Named rule sets: saving them, choosing one wherever a preset can be chosen, and export as TOML."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, jsonify, send_file
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from rules.house import PRESETS, HouseRules, RulesError, rules_from_table, rules_from_toml, rules_to_toml
from rules.house.values import plain_word
from rules.text import name_fault, quoted, suggest
from webapp.access import Who, allow
from webapp.fields import Fields, parse_body
from webapp.pin import Guarded, require_pin
from webapp.replies import done, page_and_api, show
from webapp.storage import read_transaction, rule_sets, write_transaction
from webapp.storage.models import Json, RuleSetRow

blueprint = Blueprint("rule_sets", __name__)

# The form for a new battle carries every set.
_MOST_SETS = 50


class WithRules(Fields):
    rules: str | dict[str, Any] = "classic"

    @property
    def house_rules(self) -> HouseRules:
        return chosen_rules(self.rules)


class NewRuleSet(WithRules, Guarded):
    name: str
    rules_toml: str = ""
    replace: bool = False


def chosen_rules(choice: str | Mapping[str, object]) -> HouseRules:
    """The rules that a request gives: a preset's name, a saved set's name or a table. Raises RulesError."""
    if not isinstance(choice, str):
        return rules_from_table(choice)
    if _is_preset(choice):
        return rules_from_table({"preset": choice})
    with read_transaction() as session:
        row = rule_sets.named(session, choice)
    if row is None:
        hint = suggest(choice, rule_choices())
        raise RulesError(f"The rules {quoted(choice)} are not known, as a preset or a saved set. {hint}")
    return rules_from_table(row.rules_table)


def saved_rules() -> dict[str, HouseRules]:
    """The saved rule sets, by name."""
    with read_transaction() as session:
        return {row.name: rules_from_table(row.rules_table) for row in rule_sets.every(session)}


@blueprint.app_template_global()
def rule_choices() -> dict[str, str]:
    """The title of each preset and saved set, by the name that `chosen_rules` takes."""
    with read_transaction() as session:
        saved = {row.name: row.name for row in rule_sets.every(session)}
    return {name: name.replace("-", " ").capitalize() for name in PRESETS} | saved


@page_and_api(blueprint, "GET", "/rule-sets", Who.HOST)
def index() -> ResponseReturnValue:
    with read_transaction() as session:
        listed = [_rule_set_json(row) for row in rule_sets.every(session)]
    return show("rule_sets.html", {"rule_sets": listed}, rules_named=saved_rules())


@page_and_api(blueprint, "POST", "/rule-sets", Who.HOST)
def save() -> ResponseReturnValue:
    new = parse_body(NewRuleSet)
    name = new.name.strip()
    if fault := name_fault(name):
        abort(422, f"These rules need another name: {fault}.")
    if _is_preset(name):
        abort(422, f"{quoted(name)} is one of Foldwar's own presets. Choose another name.")
    rules = rules_from_toml(new.rules_toml.encode()) if new.rules_toml.strip() else new.house_rules
    if new.replace:
        require_pin(new)
    with write_transaction() as session:
        if rule_sets.named(session, name) is None:
            if len(rule_sets.every(session)) >= _MOST_SETS:
                abort(422, f"There are {_MOST_SETS} saved rule sets already. Delete one first.")
        elif not new.replace:
            abort(409, f"Some saved rules are called {quoted(name)} already. Choose another name.")
        return done(_rule_set_json(rule_sets.save(session, name, rules)), "/rule-sets", 201)


@blueprint.get("/rule-sets/<rule_set_id>.toml")
@allow(Who.HOST)
def export(rule_set_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        row = _find(session, rule_set_id)
    toml = BytesIO(rules_to_toml(rules_from_table(row.rules_table)).encode())
    return send_file(toml, "application/toml", as_attachment=True, download_name=f"{row.name}.toml")


@page_and_api(blueprint, "POST", "/rule-sets/<rule_set_id>/delete", Who.HOST)
def delete(rule_set_id: str) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))
    with write_transaction() as session:
        session.delete(_find(session, rule_set_id))
    return done({"id": rule_set_id}, "/rule-sets")


@blueprint.post("/api/rule-sets/check")
@allow(Who.HOST)
def check() -> ResponseReturnValue:
    """Says whether rules can be played and, if not, which setting is at fault, so a form can mark its box."""
    try:
        chosen_rules(parse_body(WithRules).rules)
    except RulesError as error:
        return jsonify(fault=str(error), at=error.keys)
    return jsonify(fault=None, at=[])


def _is_preset(name: str) -> bool:
    return plain_word(name) in map(plain_word, PRESETS)


def _find(session: Session, rule_set_id: str) -> RuleSetRow:
    row = session.get(RuleSetRow, rule_set_id)
    if row is None:
        abort(404, "There are no such saved rules. They may have been deleted. Look under Settings.")
    return row


def _rule_set_json(row: RuleSetRow) -> Json:
    return {"id": row.id, "name": row.name, "rules": row.rules_table}
