"""The algorithms of lectures 9–12, as the slides state them.

    lecture 9    regression.py    least squares, the hat matrix, the learning curves
    lecture 10   logistic.py      θ, the likelihood, cross-entropy and its derivatives
                 descent.py       gradient descent, and SGD with its `orders.py`
    lecture 11   errors.py        the score, and the four errors of a score
                 perceptron.py    PLA and pocket
                 multiclass.py    one versus all, and one versus one
                 multinomial.py   multinomial logistic regression
    lecture 12   transform.py     Φ_Q, and its price
    beyond       second_order.py  Newton's method
                 weight_decay.py  λ, for any of the errors
                 squared_descent.py  what a descent on the squared error needs
                 units.py         descent on inputs that are far from [−1, 1]
                 steepness.py     descent where η = 1 would overshoot

The symbols are the same everywhere:

    X   the inputs, one row for each of the N points
    Z   the same points after Φ, with the constant 1 among the columns.
        Lectures 9–11 call this matrix X, and its rows xₙ
    y   the labels: numbers for regression, −1 and +1 for two classes, 0 … K − 1 for K classes
    w   the weights, one for each column of Z. W has such a row for each of several classifiers
    s   the scores wᵀzₙ. S has such a row for each row of W
    N   the number of points; d the number of inputs, K of classes, and Q the degree of Φ
    η   `eta`, the learning rate. ⟦…⟧ is 1 where … holds, and otherwise 0

An algorithm that takes steps is given the first w, and yields w after each step. It may never
halt, so take as many steps as you want:

    for w in itertools.islice(pla(Z, y, np.zeros(3)), 100):
        print(zero_one(score(Z, w), y))
"""

from linear_lab.course.descent import gradient_descent, normalized_descent, sgd, sgd_by_epochs
from linear_lab.course.errors import (
    cross_entropy,
    scaled_cross_entropy,
    score,
    scores,
    sign,
    squared,
    zero_one,
)
from linear_lab.course.logistic import (
    gradient,
    hessian,
    likelihood,
    logistic_error,
    point_gradient,
    probability,
    theta,
)
from linear_lab.course.multiclass import (
    all_pairs,
    largest_score,
    one_versus_all,
    one_versus_one,
    only_claim,
    tournament,
    train_each,
)
from linear_lab.course.multinomial import multinomial_error, multinomial_gradient, softmax
from linear_lab.course.perceptron import pla, pocket
from linear_lab.course.regression import (
    expected_errors,
    hat_matrix,
    least_squares,
    pseudo_inverse,
    squared_error,
    squared_gradient,
)
from linear_lab.course.second_order import newton
from linear_lab.course.squared_descent import squared_point_gradient
from linear_lab.course.transform import linear_first, phi, squares, term_count, vc_bound
from linear_lab.course.weight_decay import ridge

__all__ = [
    "all_pairs", "cross_entropy", "expected_errors", "gradient", "gradient_descent", "hat_matrix",
    "hessian", "largest_score", "least_squares", "likelihood", "linear_first", "logistic_error",
    "multinomial_error", "multinomial_gradient", "newton", "normalized_descent", "one_versus_all",
    "one_versus_one", "only_claim", "phi", "pla", "pocket", "point_gradient", "probability",
    "pseudo_inverse", "ridge", "scaled_cross_entropy", "score", "scores", "sgd", "sgd_by_epochs",
    "sign", "softmax", "squared", "squared_error", "squared_gradient", "squared_point_gradient",
    "squares", "term_count", "theta", "tournament", "train_each", "vc_bound", "zero_one",
]  # fmt: skip
