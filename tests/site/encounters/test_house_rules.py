from tests.site.routes.encounters import begin, place
from tests.site.table import Table, sent_by, sign_up, text_of


def test_a_features_form_shows_the_campaigns_dcs(db):
    table = Table.new_campaign(sign_up("gm"), "system24", sample=True)
    fight = begin(table, copies=1)
    rubble, pool = place(table, fight, "rough", 200, length=2), place(table, fight, "water", 210, length=2)
    table.campaign.tables = {"terrain_dcs": {"rubble": {"dc": 15}}, "swimming": {"calm_dc": 7}}
    table.campaign.save()
    assert "Rubble (DC 15)" in text_of(table.get("feature", rubble))
    assert sent_by(table.get("feature", pool), "feature")["dc"] == "7"
