"""The list of two-class learners. OVA and OVO take any of them as their base."""

from typing import TYPE_CHECKING, Annotated, Union

from pydantic import Discriminator

from app.training.learners.closed_form import RegressionClassifier
from app.training.learners.descents import Logistic
from app.training.learners.perceptrons import Pla, Pocket
from app.training.learners.record import Single

BINARY: tuple[type[Single], ...] = (RegressionClassifier, Pla, Pocket, Logistic)

if TYPE_CHECKING:
    BinaryLearner = Single
else:
    BinaryLearner = Annotated[Union[*BINARY], Discriminator("model")]
