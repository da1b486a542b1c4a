"""The demo: the bundled battle, read from its photos like any other."""

from dataclasses import replace

from rules.referee.decision import Decision
from samples import photos as samples
from webapp.play import photos
from webapp.play.errors import Conflict
from webapp.play.saving import save_battle
from webapp.play.starting import start_battle
from webapp.play.state import BattleState, state_json
from webapp.play.stored import StoredBattle
from webapp.storage import write_transaction


def start_demo() -> str:
    """Starts a demo battle, reads its set-up, and gives its id."""
    with write_transaction() as session:
        battle_row = start_battle(session, "", "", samples.DEMO_RULES)
        battle_row.state = state_json(BattleState(demo_photos_shown=0))
    show_next_photo(battle_row.id, battle_row.version)
    return battle_row.id


def photos_left(state: BattleState) -> int:
    """How many demo photos are still to come; none in any other battle."""
    return 0 if state.demo_photos_shown is None else len(samples.demo_photos()) - state.demo_photos_shown


def show_next_photo(battle_id: str, version: int) -> Decision:
    """Referees the demo's next photo."""
    state = StoredBattle.load(battle_id).state
    shown = state.demo_photos_shown
    if shown is None or photos_left(state) <= 0:
        raise Conflict("This battle has no demo photos left. Start the demo again from the home page.")
    decision = photos.take_photo(battle_id, version, samples.demo_photos()[shown])
    stored = StoredBattle.load(battle_id)
    save_battle(replace(stored, state=replace(stored.state, demo_photos_shown=shown + 1)))
    # Nobody drew these armies, so there is nobody to ask whose they are.
    return decision if shown else photos.answer(battle_id, stored.row.version + 1, "bottom")
