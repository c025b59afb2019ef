"""Who and what an action involves, besides whoever takes it."""

from typing import Any

from rules.encounters.options import ActionResult, Involved, Option
from rules.encounters.places import Place
from rules.encounters.scene import Scene
from rules.encounters.turn import TurnRules


def involved_in(rules: TurnRules[Any], before: Scene[Any], option: Option, result: ActionResult) -> Involved:
    """Return the enemies within reach of either end of a move, and the features that it touched.

    What concerns everyone, such as an evasion roll, involves the hidden combatants whom it counted in.
    """
    if result.who is None or (actor := before.find(result.who.id)) is None:
        return Involved([who.id for who in before.active if who.hidden])
    known, ends = before.known_to(actor), [actor.at, result.who.at]
    near = {place for end in ends for place in known.board.next_to(end, known.standing, rules.reach)}
    return Involved(
        sorted(other.id for place in near for other in known.standing[place] if other.side is not actor.side),
        [feature.id for feature in known.board.features_touched([*ends, *map(Place, option.path)])],
    )
