"""Reading JSON, the field types that the server's limits bound, and the base of every answer."""

from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Annotated, Any, Final

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WrapValidator
from pydantic_core import InitErrorDetails, PydanticCustomError, from_json

from app.settings import get_settings
from linear_lab.messages import Refusal
from linear_lab.schema import WHOLE, Number, Spec, items, whole

__all__ = ["WHOLE", "Number", "Spec", "items", "whole"]  # Requests take these from here too.

LIMITS: Final = get_settings()


class Answer(BaseModel):
    """Something the server sends. NaN or infinity in one becomes the 422 `overflow`."""

    model_config = ConfigDict(allow_inf_nan=False)


Seed = Annotated[int, whole(0, 2**63 - 1), WHOLE]
Degree = Annotated[int, whole(0, LIMITS.max_degree), WHOLE]
Steps = Annotated[int, whole(0, LIMITS.max_steps), WHOLE]
Trials = Annotated[int, whole(1, LIMITS.max_trials), WHOLE]
PointCount = Annotated[int, whole(1, LIMITS.max_points), WHOLE]
TestCount = Annotated[int, whole(0, LIMITS.max_points), WHOLE]


def _locate(value: Any, validate: Callable[[Any], Any]) -> Any:
    """A spec's own `Refusal` passes pydantic by, and would lose the path to its field."""
    try:
        return validate(value)
    except Refusal as refusal:
        error = PydanticCustomError(refusal.type, refusal.msg.removesuffix("."), refusal.ctx)
        loc = tuple(part for part in refusal.loc if part != "transform")
        details = InitErrorDetails(type=error, loc=loc, input=value)
        raise ValidationError.from_exception_data("Spec", [details]) from None


LOCATED = WrapValidator(_locate)


def omit_if_none() -> Any:
    """A field that is left out of the JSON when it has no value."""
    return Field(default=None, exclude_if=lambda value: value is None)


def read_json(body: bytes, *, allow_inf_nan: bool = False) -> Any:
    text = body.removeprefix(BOM_UTF8)
    try:
        return from_json(text, allow_inf_nan=allow_inf_nan, cache_strings="keys")
    except ValueError as error:
        message = f"The body is not valid JSON: {error}. Check its brackets, commas and quotes."
        raise Refusal("json_invalid", message) from None
