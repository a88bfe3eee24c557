"""The bases and field types of every request and answer."""

from collections.abc import Callable
from typing import Annotated, Any, Final

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WrapValidator,
    model_validator,
)
from pydantic_core import InitErrorDetails, PydanticCustomError

from app.messages import Refusal
from app.settings import get_settings

LIMITS: Final = get_settings()
MAX_KEYS = 64


class Spec(BaseModel):
    """Something a user sends. An unknown field is an error, and so is NaN."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _few_keys(cls, data: Any) -> Any:
        # Each unknown key would become an error of its own, at a kilobyte each.
        if isinstance(data, dict) and len(data) > MAX_KEYS:
            raise PydanticCustomError(
                "too_many_fields", "This object has too many fields. Send only the documented ones"
            )
        return data


class Answer(BaseModel):
    """Something the server sends. NaN or infinity in one becomes the 422 `overflow`."""

    model_config = ConfigDict(allow_inf_nan=False)


def _whole_float_to_int(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def whole(low: int, high: int) -> Any:
    """Bounds for `Annotated[int, whole(1, 9), WHOLE]`."""
    return Field(ge=low, le=high, strict=True)


WHOLE = BeforeValidator(_whole_float_to_int)  # 3.0 counts as 3; "3" and true do not.

Number = Annotated[float, Field(strict=True)]
Seed = Annotated[int, whole(0, 2**63 - 1), WHOLE]
Degree = Annotated[int, whole(0, LIMITS.max_degree), WHOLE]
Steps = Annotated[int, whole(0, LIMITS.max_steps), WHOLE]
Trials = Annotated[int, whole(1, LIMITS.max_trials), WHOLE]
PointCount = Annotated[int, whole(1, LIMITS.max_points), WHOLE]
TestCount = Annotated[int, whole(0, LIMITS.max_points), WHOLE]


def items(low: int, high: int) -> Any:
    """Bounds for a list, which stops at its first bad item: `Annotated[list[T], items(1, 9)]`."""
    return Field(min_length=low, max_length=high, fail_fast=True)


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
