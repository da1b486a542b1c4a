"""Kattelox: drawing cards in the ruins, and what comes of them."""

from rules.side_games.flow import Flow, GameOver, Offer, Outcome, Shuffle
from rules.side_games.kattelox.cards import BOUNTY_PER_HP, CARDS, JUNO, LOW_PILE, TOP_UP
from rules.side_games.kattelox.island import TOWN, cards_drawn_on
from rules.side_games.kattelox.state import Player, State, change_hp
from rules.text import counted


def explore(state: State, player: Player, section: str) -> Flow[None]:
    yield from _draw(state, section, cards_drawn_on(player.tile))
    if not state.drawn:
        state.tell(f"Ruin {section} has no cards left.")
        return
    yield from _use_items(state, player)
    state.face_down, state.revealed = False, list(state.drawn)
    player.found = list(state.drawn)
    state.tell(f"{player.name} finds: {', '.join(CARDS[key].label for key in state.drawn)}.")
    if JUNO in state.drawn:
        state.juno_section = section
    if _survives_events(state, player) and (yield from _wins_battle(state, player)):
        player.items += _take(state, "item")
    else:
        _lose_items(state, player)
    if state.drawn:
        order = yield Shuffle(state.drawn)
        state.piles[section] += order
        state.drawn = []
    state.bonus = 0
    if player.tile != TOWN and any(CARDS[key].lift for key in state.revealed):
        offers = [Offer("stay", "Stay here"), Offer("lift", "Take the Lift to town")]
        if (yield player.ask("lift", "a Lift is waiting.", offers))["do"] == "lift":
            player.tile = TOWN
            state.tell(f"{player.name} takes the Lift to town.")


def _draw(state: State, section: str, count: int) -> Flow[None]:
    pile = state.piles[section]
    if len(pile) < LOW_PILE and state.discards:
        order = yield Shuffle(state.discards)
        pile += order[:TOP_UP]
        # Sorted, or the discards on show would give away the shuffle.
        state.discards = sorted(order[TOP_UP:])
    state.drawn, state.piles[section] = pile[:count], pile[count:]
    state.face_down, state.revealed = True, []


def _use_items(state: State, player: Player) -> Flow[None]:
    while any(CARDS[key].usable for key in player.items):
        offers = [Offer("reveal", "Turn the cards up")]
        for key in dict.fromkeys(player.items):
            barred = None if CARDS[key].usable else f"A {CARDS[key].name} can only be sold or traded."
            offers.append(Offer("use", f"Use {CARDS[key].label}", {"item": key}, barred=barred))
        prompt = f"you have drawn {counted(len(state.drawn), 'card')} face down. Use an item first?"
        action = yield player.ask("items", prompt, offers)
        if action["do"] == "reveal":
            return
        card = CARDS[action["item"]]
        player.items.remove(action["item"])
        state.discards.append(action["item"])
        state.bonus += card.bonus
        change_hp(state, player, card.hp)
        state.tell(f"{player.name} uses a {card.name}.")


def _take(state: State, kind: str) -> list[str]:
    taken = [key for key in state.drawn if CARDS[key].kind == kind]
    state.drawn = [key for key in state.drawn if key not in taken]
    return taken


def _lose_items(state: State, player: Player) -> None:
    player.lost = [key for key in state.drawn if CARDS[key].kind == "item"]
    player.found = [key for key in player.found if key not in player.lost]
    if player.lost:
        state.tell(f"{player.name} has lost: {', '.join(CARDS[key].label for key in player.lost)}.")


def _survives_events(state: State, player: Player) -> bool:
    events = _take(state, "event")
    state.discards += events
    for key in events:
        player.zenny = max(0, player.zenny + CARDS[key].zenny)
        if change_hp(state, player, CARDS[key].hp):
            return False
    return True


def _wins_battle(state: State, player: Player) -> Flow[bool]:
    """True too when there is nothing to fight."""
    enemies = [CARDS[key].enemy_hp for key in state.drawn if CARDS[key].kind == "battle"]
    if not enemies:
        return True
    enemy_hp = total = sum(enemies)
    while total == enemy_hp:
        faces = yield from player.roll(f"against {enemy_hp}", player.dice)
        total = sum(faces) + state.bonus
        bonus = f" and a bonus of {state.bonus}" if state.bonus else ""
        state.tell(f"{player.name} rolls {'+'.join(map(str, faces))}{bonus} against {enemy_hp}.")
    if total < enemy_hp:
        state.tell(f"{player.name} is beaten, and loses {len(enemies)} HP.")
        change_hp(state, player, -len(enemies))
        return False
    player.zenny += BOUNTY_PER_HP * enemy_hp
    state.tell(f"{player.name} wins {BOUNTY_PER_HP * enemy_hp:,}z.")
    beaten = _take(state, "battle")
    state.discards += beaten
    if JUNO in beaten:
        raise GameOver(_ranking(state, player))
    return True


def _ranking(state: State, winner: Player) -> Outcome:
    rest = [player for player in state.players if player is not winner]
    places = {player.seat: 2 + sum(other.worth > player.worth for other in rest) for player in rest}
    rest.sort(key=lambda player: places[player.seat])
    table = "; ".join(f"{places[player.seat]}. {player.name} ({player.worth:,}z)" for player in rest)
    text = f"{winner.name} beats Juno in round {state.turn}, and wins! Then come: {table}."
    return Outcome("ranked", text, tuple(places.get(player.seat, 1) for player in state.players))
