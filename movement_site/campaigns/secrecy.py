"""Which rows are secret, and what a line of the log is about, and so whether the players may read it."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connections, models
from django.db.models import Q, QuerySet

from movement_site.campaigns.models import Campaign, DeletedSecret, Subject, Tracked

RowKey = tuple[type[models.Model], int]
Snapshot = dict[str, Any]


class IsSecret(models.Func):
    """The condition that a row is hidden from the players, by its model's `secrets`."""

    output_field = models.BooleanField()

    def __init__(self, model: type[Tracked]) -> None:
        super().__init__("pk")
        self.model = model

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> tuple[str, Any]:
        row_id, _ = compiler.compile(self.source_expressions[0])
        secret_rows, parameters = _secret_rows_sql(self.model, connection.alias)
        return f"EXISTS (SELECT 1 FROM ({secret_rows}) secret WHERE secret.secret_id = {row_id})", parameters


@cache
def _secret_rows_sql(model: type[Tracked], database: str) -> tuple[str, Any]:
    """Return the query for the ids of a model's secret rows, and its parameters.

    Django takes far longer to write this than a database does to run it, and it never changes.
    """
    rows = model._base_manager.filter(model.secrets()).order_by().values(secret_id=models.F("pk"))
    sql, parameters = rows.query.get_compiler(connection=connections[database]).as_sql()
    return sql, parameters


@cache
def can_be_secret(model: type[Tracked]) -> bool:
    return bool(model.secrets())


@cache
def model_named(label: str) -> Any:
    """Return the model that the log calls by a label, such as "roster.entry"."""
    return apps.get_model(label)


@cache
def markable_models() -> list[type[Tracked]]:
    """Return the models whose rows have a mark of their own."""
    return [
        model
        for model in apps.get_models()
        if issubclass(model, Tracked) and model.mark and not model._meta.proxy
    ]


@cache
def subject_models() -> Mapping[str, type[Tracked]]:
    """Return the models that a line of the log can be about, by label."""
    return {model._meta.label_lower: model for model in markable_models() if model.is_log_subject}


def secret_ids(campaign: Campaign, model: type[Tracked]) -> QuerySet[Any, int]:
    """Return the ids of a campaign's rows of one model that are hidden from the players now."""
    rows = model._default_manager.filter(IsSecret(model), campaign=campaign)
    return rows.order_by().values_list("pk", flat=True)


def secret_lines(campaign: Campaign) -> Q:
    """Return the condition that matches the campaign's events which the players may not read."""
    about_a_secret = Q()
    for label, model in subject_models().items():
        deleted = DeletedSecret.objects.filter(campaign=campaign, model=label).values_list("row_id")
        about_a_secret |= Q(model=label, row_id__in=secret_ids(campaign, model).union(deleted, all=True))
    return Q(hidden=True) | Q(pk__in=Subject.objects.filter(about_a_secret).values("event"))


def subjects_of(
    model: type[models.Model], row_id: int, before: Snapshot | None, after: Snapshot | None
) -> Iterator[RowKey]:
    """Yield the rows that a write is about: its own, what that is a part of, and both ends of a changed link.

    Only rows of `subject_models` count, so a write to an item is about its bearer.
    """
    if model in subject_models().values():
        yield model, row_id
    for name, target, is_part in _links_to_subjects(model):
        ends = {(state or {}).get(name) for state in (before, after)}
        if len(ends) > 1 or is_part:
            yield from ((target, end) for end in ends if end)


@cache
def _links_to_subjects(model: type[models.Model]) -> list[tuple[str, Any, bool]]:
    """Return each link's column, the model that it points at, and whether a row is a part of that."""
    return [
        (link.attname, link.related_model, link.remote_field.on_delete is models.CASCADE)
        for link in model._meta.concrete_fields
        if isinstance(link, models.ForeignKey) and link.related_model in subject_models().values()
    ]
