"""The base and the field types of checked settings, such as a generator's parameters."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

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


def _whole_float_to_int(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def whole(low: int, high: int) -> Any:
    """Bounds for `Annotated[int, whole(1, 9), WHOLE]`."""
    return Field(ge=low, le=high, strict=True)


WHOLE = BeforeValidator(_whole_float_to_int)  # 3.0 counts as 3; "3" and true do not.

Number = Annotated[float, Field(strict=True)]


def items(low: int, high: int) -> Any:
    """Bounds for a list, which stops at its first bad item: `Annotated[list[T], items(1, 9)]`."""
    return Field(min_length=low, max_length=high, fail_fast=True)
