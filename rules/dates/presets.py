"""The calendars that a GM can start from. Each begins on the first day of spring."""

from rules.dates.calendar import Calendar
from rules.dates.texts import CalendarTexts, read_calendar

THYATIAN = CalendarTexts(
    months="""\
Nuwmont 28
Vatermont 28
Thaumont 28
Flaurmont 28
Yarthmont 28
Klarmont 28
Felmont 28
Fyrmont 28
Ambyrmont 28
Sviftmont 28
Eirmont 28
Kaldmont 28""",
    weekdays="Lunadain, Gromdain, Tserdain, Moldain, Nytdain, Loshdain, Soladain",
    start="1 Thaumont 1000",
)

IMPERIAL = CalendarTexts(
    months="""\
Hexenstag 1 festival outside the week
Nachexen 32
Jahrdrung 33
Mitterfruhl 1 festival outside the week
Pflugzeit 33
Sigmarzeit 33
Sommerzeit 33
Sonnstill 1 festival outside the week
Vorgeheim 33
Geheimnistag 1 festival outside the week
Nachgeheim 32
Erntezeit 33
Mittherbst 1 festival outside the week
Brauzeit 33
Kaldezeit 33
Ulriczeit 33
Mondstille 1 festival outside the week
Vorhexen 33""",
    weekdays="Wellentag, Aubentag, Marktag, Backertag, Bezahltag, Konistag, Angestag, Festag",
    start="1 Pflugzeit 2512",
)

GREYHAWK = CalendarTexts(
    months="""\
Needfest 7 festival
Fireseek 28
Readying 28
Coldeven 28
Growfest 7 festival
Planting 28
Flocktime 28
Wealsun 28
Richfest 7 festival
Reaping 28
Goodmonth 28
Harvester 28
Brewfest 7 festival
Patchwall 28
Ready’reat 28
Sunsebb 28""",
    weekdays="Starday, Sunday, Moonday, Godsday, Waterday, Earthday, Freeday",
    start="1 Coldeven 576",
)

PRESETS = {"Thyatian": THYATIAN, "Imperial": IMPERIAL, "Greyhawk": GREYHAWK}


def preset_name(calendar: Calendar) -> str:
    """Return the name of the preset that has a calendar's months and weekdays, or "" if none has."""
    for name, texts in PRESETS.items():
        preset = read_calendar(texts)
        if (preset.months, preset.weekdays) == (calendar.months, calendar.weekdays):
            return name
    return ""


def calendar_title(calendar: Calendar) -> str:
    """Return what a sentence calls a calendar, such as "the Thyatian calendar"."""
    if not calendar:
        return "no calendar"
    return f"the {name} calendar" if (name := preset_name(calendar)) else "a calendar of its own"
