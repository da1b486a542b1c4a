"""The L5R Robot: what the human may see of its side."""

from dataclasses import asdict

from rules.side_games.fields import Json
from rules.side_games.l5r.attack import attacking_force
from rules.side_games.l5r.cards import numbers_on
from rules.side_games.l5r.gold import gold_from
from rules.side_games.l5r.state import Battle, Card, Province, State


def board(state: State) -> Json:
    return {
        "turn": state.turn,
        "whose_turn": state.whose_turn,
        "honor": state.honor,
        "stronghold": _card(state, state.stronghold),
        "provinces": [_province(state, province) for province in state.provinces],
        "units": [_card(state, unit) for unit in state.units],
        "holdings": [_card(state, card) for card in state.in_play if card not in state.units],
        "hand": len(state.hand),
        "shown": [_card(state, card) for card in state.hand if card.shown],
        "dynasty_deck": len(state.dynasty_deck),
        "fate_deck": len(state.fate_deck),
        "discards": [state.cards[key].name for key in state.discards],
        "human": {
            "provinces": [asdict(province) for province in state.human_provinces],
            "strength": state.human_strength,
            "iron_mines": state.human_mines,
            "threat": state.threat,
        },
        "battle": state.battle and _battle(state, state.battle),
    }


def _face(state: State, key: str) -> Json:
    card = state.cards[key]
    return {
        "id": key,
        "name": card.name,
        "kind": card.kind,
        "crab": card.crab,
        "numbers": {number: getattr(card, number) for number in numbers_on(key)},
        "unverified": list(card.unverified),
    }


def _card(state: State, card: Card) -> Json:
    """With its numbers as they now stand. A personality's include his attachments."""
    face = _face(state, card.key)
    now = {"force": card.force, "chi": card.chi, "gold": gold_from(state, card.key)}
    return face | {
        "numbers": {number: now.get(number, printed) for number, printed in face["numbers"].items()},
        "number": card.number,
        "crab": card.crab,
        "bowed": card.bowed,
        "dishonored": card.dishonored,
        "attached": [_card(state, part) for part in card.attached],
    }


def _province(state: State, province: Province) -> Json:
    return {
        "number": province.number,
        "destroyed": province.destroyed,
        "strength": state.strength(province),
        "face_down": province.card is not None and not province.face_up,
        "card": _face(state, province.card) if province.card and province.face_up else None,
    }


def _battle(state: State, battle: Battle) -> Json:
    terrain = (
        "Your terrain" if battle.terrain == "human" else battle.terrain and state.cards[battle.terrain].name
    )
    return {
        "province": battle.province.number,
        "army": [unit.number for unit in battle.army],
        "attacking_force": attacking_force(battle),
        "defending_force": battle.force,
        "defending_cards": battle.cards,
        "strength": battle.strength,
        "terrain": terrain,
        "forbids_actions": battle.forbids_actions,
    }
