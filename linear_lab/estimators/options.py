"""What each option may be. As in scikit-learn, options are checked by `fit`, and not before."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel, ValidationError

Options = TypeVar("Options", bound=BaseModel)


def checked(spec: type[Options], estimator: object, **others: Any) -> Options:
    """The estimator's options, as the learner that states them."""
    names = spec.model_fields.keys() - {"model", *others}
    given = {name: _plain(getattr(estimator, name)) for name in names}
    try:
        return spec(**given, **others)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name, words = str(error["loc"][0]), error["msg"].removeprefix("Input should ")
        words += " or a list of weights" * (name == "init")
        raise ValueError(f"{name} must {words}, not {given[name]!r}.") from None


def _plain(value: Any) -> Any:
    """A grid search gives numpy's numbers, and weights may come as any kind of array."""
    return value if value is None or isinstance(value, str) else np.asarray(value).tolist()


def seed_of(random_state: Any) -> int:
    """As in scikit-learn, None draws on numpy's global numbers, and a RandomState on its own."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int((random_state or np.random).randint(2**31))
    require_whole("random_state", random_state)
    return int(random_state)


def require_choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not (isinstance(value, str) and value in choices):
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")


def require_whole(name: str, value: Any, *, least: int = 0) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def require_size(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < math.inf):
        raise ValueError(f"{name} must be a number, above 0, not {value!r}.")
