"""Who may use each address of the campaigns app, and the rows that those addresses need."""

from movement_site.campaigns.models import Invite
from tests.site.routes import GM, MEMBER, OWNER, both

ROUTES = {
    "pulse": {"GET": MEMBER},
    "log": {"GET": MEMBER},
    "undo": {"POST": OWNER},
    "people": {"GET": MEMBER, "POST": GM},
    "set_role": {"POST": GM},
    "remove_member": both(OWNER),
    "revoke_invite": {"POST": GM},
    "campaign_settings": both(GM),
    "campaign_switches": {"POST": GM},
    "campaign_calendar": both(GM),
    "campaign_season": {"POST": GM},
    "skip_first_steps": {"POST": GM},
    "delete_campaign": {"POST": GM},
}


def make_rows(table, player):
    table.do("people", role="gm", days=1)
    player.do("new_entry", "character", name="Page", type="human", copies=1)
    return {
        "campaign_id": table.campaign.pk,
        "event_id": table.campaign.events.first().pk,
        "member_id": table.campaign.memberships.get(user=player.user).pk,
        "invite_id": Invite.objects.latest("pk").pk,
    }


def hide_secrets(table, player, marker):
    table.do("people", role="gm", days=1)
    Invite.objects.filter(pk=(newest := Invite.objects.latest("pk").pk)).update(token=f"{marker}{newest}")
    return {"event_id": table.campaign.events.first().pk}
