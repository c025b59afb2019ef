"""The ready endings, for the tracker's page and for Today's."""

from collections.abc import Mapping

from django import template

from movement_site.encounters.endings import TRACKED_ENDINGS, UNTRACKED_ENDINGS, Ending

register = template.Library()


@register.simple_tag
def ready_endings(*, is_tracked: bool) -> Mapping[str, Ending]:
    return TRACKED_ENDINGS if is_tracked else UNTRACKED_ENDINGS
