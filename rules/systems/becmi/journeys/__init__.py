"""BECMI's journeys, on which each day has its own rolls: for getting lost, wind and encounters.

A journey is a list of legs. Neighbouring legs of one kind, and on one vessel, form a stage, which takes whole
days. A stage can be forecast (the odds of each day of arrival) or played (one day, with dice), and the two
must follow the same rules. In the order in which to read them:

- `legs` has the kinds of leg, and gives each one's speed and hazards on an ordinary day.
- `daily_travel` is what the engine calls to forecast or play. It handles rivers, the air and stays itself,
  and hands the other stages to the next two modules.
- `land_stage` has `forecast` and `day` for a stage by land, where days are lost or rested.
- `sea_stage` has `forecast` and `day` for a stage by sea, where the wind decides each day's miles.
- `sea_pace` has a vessel's usual and mean miles a day, which time a leg by sea.
- `sea_chain` is the arithmetic behind the sea forecast. Only `sea_stage` uses it.
- `escape` gives the odds of evasion when a day brings an encounter.
- `calculator` offers the same legs and days as the journey calculator, which needs no campaign.

The tables for a single day are in `calculators.wilderness` and `calculators.sea_tables`.
"""
