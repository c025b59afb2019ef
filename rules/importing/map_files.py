"""Telling a map's file by its content, and reading it: an Obsidian note, a hex key, or Text Mapper's."""

from collections.abc import Mapping

from rules.importing import hex_key
from rules.importing.opening import OLD_OFFICE, is_json
from rules.maps import obsidian, text_mapper
from rules.maps.imported import ImportedMap
from rules.maps.terrain_table import USUAL_NAMES
from rules.text import words
from rules.text.files import ZIP, Unreadable, decode


def blocks_in(data: bytes) -> list[obsidian.Block]:
    """Return the maps in a file, if it is an Obsidian note. Raises Unreadable."""
    return [] if _is_workbook(data) else obsidian.blocks(decode(data))


def read(data: bytes, terrains: Mapping[str, str] = USUAL_NAMES) -> ImportedMap:
    """Return the map in a file; of a note's several, the first. Raises Unreadable."""
    if _is_workbook(data):
        return hex_key.read(data, terrains)
    text = decode(data)
    return _note_or_key(text, terrains) or text_mapper.read(text, terrains)


def read_if_a_map(data: bytes) -> ImportedMap | None:
    """Return the map in a file, or None if the file is something else, such as a roster."""
    if data.startswith(ZIP):
        return _key(data, USUAL_NAMES)
    try:
        text = decode(data)
    except Unreadable:
        return None
    return _note_or_key(text, USUAL_NAMES) or (text_mapper.read(text) if text_mapper.is_map(text) else None)


def _is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_OFFICE))


def _note_or_key(text: str, terrains: Mapping[str, str]) -> ImportedMap | None:
    if found := obsidian.blocks(text):
        first = text_mapper.read(found[0].text, terrains, found[0].first_line)
        several = f"The note has {words.count(len(found), 'map')}. Only the first was read."
        return first._replace(warnings=[several, *first.warnings]) if found[1:] else first
    # Text Mapper's files may begin with SVG, which the reader of sheets would refuse as a web page.
    return None if is_json(text) or text.lstrip().startswith("<") else _key(text, terrains)


def _key(data: bytes | str, terrains: Mapping[str, str]) -> ImportedMap | None:
    """Return the map in a hex key, or None if the file has no key's header."""
    return hex_key.read(data, terrains) if hex_key.is_key(data) else None
