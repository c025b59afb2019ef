"""The JSON API: one stateless operation for each calculator, made from its declaration."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.decorators import decorate_view
from ninja.errors import ValidationError
from pydantic import (
    BaseModel,
    Field,
    ModelWrapValidatorHandler,
    WithJsonSchema,
    create_model,
    model_validator,
)

from movement_site.ui.http import body_size
from rules.calculators.calculator import Calculator, Step
from rules.calculators.inputs import Choice, Inputs, locating_refusals, problem
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import refusing_at
from rules.interface.system import System
from rules.registry import SYSTEMS

MAX_FAULTS = 20
LARGEST_BODY = 1024 * 1024  # less than the site's, since anyone may call the API

# No docs page: it would load its scripts from a CDN.
api = NinjaAPI(title="Marching Order", version="1", docs_url=None, urls_namespace="api")


class Unreadable(BaseModel):
    """Why the body was not read."""

    detail: str


class Fault(BaseModel):
    """One thing that is wrong. `field` is a dotted path, and is empty for the body as a whole."""

    field: str
    message: str


class Invalid(BaseModel):
    """What is wrong with the fields, or why the rules have no answer for them together."""

    detail: list[Fault]


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # A fault's path starts with "body" and the name of the view's parameter.
    found = (problem(fault, skip=2) for fault in error.errors[:MAX_FAULTS])
    faults = [{"field": field, "message": message} for field, message in found]
    return JsonResponse({"detail": faults}, status=422)


def _with_small_body(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if body_size(request) > LARGEST_BODY:
            return JsonResponse({"detail": "The body is over the limit of 1 MB."}, status=413)
        return view(request, **arguments)

    return checked


def _switches_model(system: System) -> type[Inputs]:
    """Return the model of a request's `switches`, with a field for each of the system's."""
    fields: dict[str, Any] = {
        switch.id: (Annotated[str, Choice(switch.title, switch.readings)], switch.book)
        for switch in system.switches
    }
    return create_model(f"{system.slug}_switches", __base__=Inputs, **fields)


def _tables_model(system: System) -> type[Inputs]:
    """Return the model that describes a request's `tables` in OpenAPI. The tables check themselves."""
    fields: dict[str, Any] = {
        id: (Annotated[Any, WithJsonSchema(table.json_schema())], Field(default_factory=dict))
        for id, table in system.tables.items()
    }
    return create_model(f"{system.slug}_tables", __base__=Inputs, **fields)


def _ruled_by_its_tables(system: System) -> Any:
    """Return the validator that reads a body's `tables` first, since its other choices follow them."""

    @locating_refusals
    def read(tables: object) -> Ruleset:
        with refusing_at("tables"):
            return system.read_ruleset(tables)

    def validate(cls: type[Inputs], body: Any, usual: ModelWrapValidatorHandler[Any], /) -> Any:
        if not isinstance(body, dict) or "tables" not in body:
            return usual(body)
        others = {name: value for name, value in body.items() if name != "tables"}
        return cls.under(read(body["tables"])).model_validate(others)

    return model_validator(mode="wrap")(validate)


def _add_operation(system: System, rule_fields: dict[str, Any], calculator: Calculator[Any, Any]) -> None:
    """Add one calculator's endpoint to the API."""
    # Two models of one name would overwrite each other in the OpenAPI document.
    name = f"{system.slug}_{calculator.slug}"
    body_model = create_model(
        f"{name}_input",
        __base__=calculator.inputs,
        __validators__={"_ruled": _ruled_by_its_tables(system)},
        **rule_fields,
    )
    reply_model: type[BaseModel] = create_model(
        f"{name}_answer",
        result=create_model(f"{name}_result", __base__=calculator.result),
        steps=list[Step],
        notes=list[str],
    )

    def operation(request: HttpRequest, body: Any) -> HttpResponse:
        answer = calculator.under(body.ruleset).answer(body, dict(body.switches))
        steps = [{"text": step.text, "origin": step.origin} for step in answer.steps]
        return JsonResponse({"result": answer.result.model_dump(), "steps": steps, "notes": answer.notes})

    operation.__annotations__["body"] = body_model
    api.post(
        f"/{system.slug}/{calculator.slug}",
        response={200: reply_model, 400: Unreadable, 413: Unreadable, 422: Invalid},
        operation_id=name,
        url_name=name,
        summary=calculator.question,
        tags=[system.name],
    )(decorate_view(_with_small_body)(operation))


def _add_operations() -> None:
    for system in SYSTEMS.values():
        switches, tables = _switches_model(system), _tables_model(system)
        rule_fields = {
            "switches": (switches, switches()),
            "tables": (tables, Field(default_factory=tables, validate_default=False)),
        }
        for calculator in system.calculators:
            _add_operation(system, rule_fields, calculator)


_add_operations()
