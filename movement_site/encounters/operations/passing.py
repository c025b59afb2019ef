"""What a move across a grid does to whatever is hidden along it, which stops nobody."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from movement_site.campaigns.changes import Change
from movement_site.encounters.loading import LoadedEncounter, features_of
from movement_site.encounters.models import Combatant, Feature
from rules.encounters.engine import Played
from rules.encounters.grid import Grid
from rules.encounters.places import Place
from rules.encounters.placing import stepped_aside
from rules.text.words import listed


def pass_the_hidden(change: Change, loaded: LoadedEncounter, played: Played[Any]) -> list[str]:
    """Move aside the hidden whose cells were entered, and return warnings for the GM of all that was passed.

    A player's move does this too, so it reads rows that the seat may not see. It tells the seat nothing.
    """
    moves = [
        (result.who, result.path)
        for result in played.action_results
        if result.who and result.path and not result.who.hidden
    ]
    grid, seen = played.scene.board, played.scene.public
    if not (moves and isinstance(grid, Grid)):
        return []
    if loaded.seat.is_gm and seen is played.scene:
        return []
    encounter, everything = loaded.encounter, loaded.seat.with_all_sight()
    present = everything.visible(Combatant).filter(encounter=encounter)
    hidden = [row for row in present.exclude(pk__in=[who.id for who in seen.combatants]) if row.takes_turns]
    secret_ground = features_of(
        loaded.rules, encounter, everything.visible(Feature).filter(encounter=encounter, hidden=True)
    )
    grid = replace(grid, features=[*grid.public.features, *secret_ground])

    warnings = []
    for who, path in moves if hidden or secret_ground else ():
        places = [*map(Place, path)]
        start = [before.at] if (before := loaded.scene.find(who.id)) else []
        met = grid.passed_by([*start, *places], {Place(row.at) for row in hidden})
        passed = [str(row) for row in hidden if row.side != who.side and Place(row.at) in met]
        passed += [feature.called for feature in grid.features_touched(places) if feature.hidden]
        if passed:
            warnings.append(f"{who.name} has passed what is still hidden: {listed(passed)}.")
        cells = {row.pk: int(Fraction(row.at)) for row in hidden}
        # A friend is passed through, and gives way only where the move ends.
        entered = {cells[row.pk] for row in hidden if row.side != who.side or cells[row.pk] == path[-1]}
        aside = stepped_aside(grid, path, entered, {*map(int, seen.standing), *cells.values()})
        for row in hidden:
            if cells[row.pk] in aside:
                change.save(row, at=str(aside[cells[row.pk]]))
                warnings.append(f"{row} is moved aside, to {grid.name_of(Place(row.at))}.")
    return warnings
