"""A fit as a numpy script. Its functions are copied from `linear_lab.course`."""

import ast
from itertools import islice
from typing import Any

from linear_lab import course
from linear_lab.course import steepness, units
from linear_lab.course.multiclass import all_pairs
from linear_lab.course.squared_descent import stable_rate
from linear_lab.exchange.source import Name, Source
from linear_lab.fit.algorithms import Partial
from linear_lab.fit.learners.base import Learner, Stepwise
from linear_lab.fit.learners.decompositions import Decomposition
from linear_lab.fit.learners.descents import Descent, LeastSquares
from linear_lab.fit.validation import ValidationSpec, deal_folds
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Kind
from linear_lab.model.terms import Postfix

SPELT_OUT_DEGREE = 2  # Up to here, the columns of Φ_Q read better than the loop that makes them.
SHORT_CALL = 50  # characters. A longer call gets a line for each option.
SCALING = [
    "low, high = {X}.min(axis=0), {X}.max(axis=0)",
    "center, half_range = (low + high) / 2, np.where(high > low, (high - low) / 2, 1)",
]
OPERATORS = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "/": ast.Div(), "^": ast.Pow()}
# On plain numbers Python differs from numpy: 1 / 0 is an error, and 9**9**9 never ends.
ON_NUMBERS = {"/": "np.divide", "^": "np.float_power"}


def write_script(
    learner: Learner, features: Features,
    *, may_be_off_scale: bool, steps: list[int] | None, test: bool,
    validation: ValidationSpec | None = None, seed: int = 0,
) -> tuple[str, str]:  # fmt: skip
    """The definitions, and the lines that run them on X and y. `steps` overrules `max_steps`."""
    source, scale = Source(), features.learns_scaling
    is_scaled = may_be_off_scale and learner.solver.chooses_steps
    _define_transform(source, features, scale)
    training = _define_training(source, learner, seed, steps is not None, is_scaled)
    learning = [*(SCALING if scale else []), "Z = transform({X})"]
    learning += [*(_choosing_units(source, features) if is_scaled else []), f"w = {training}"]
    kind: Kind = "ova-hard" if getattr(learner, "decision", None) == "hard" else learner.kind
    error = _error(source, kind)
    run = [f"step_counts = iter({steps})"] if steps else []
    errors = {"E_in": error.format(Z="Z", y="y")}
    if validation and not validation.folds:
        errors["E_val"] = error.format(Z="transform(X_val)", y="y_val")
    elif validation and not steps:  # They do not say where each fold was cut short.
        run += _cross_validation(_folds(source, validation, kind, seed), learning, error)
        errors["E_val"] = "np.average(fold_errors, weights=[len(rows) for rows in folds])"
    if test:
        errors["E_out"] = error.format(Z="transform(X_test)", y="y_test")
    run += [line.format(X="X", y="y") for line in learning]
    run += [f'print("{name} =", {value})' for name, value in {"w": "w.tolist()", **errors}.items()]
    return str(source), "\n".join(run)


def training_source(learner: Learner) -> str:
    source = Source()
    training = _define_training(source, learner, 0, is_cut=False, is_scaled=False)
    return f"{source}\n\nw = {training.format(y='y')}\n"


def _choosing_units(source: Source, features: Features) -> list[str]:
    """Lines that set A, the matrix that scales Z for the descent."""
    if features.learns_scaling:
        return ["is_far, A = False, np.eye(Z.shape[1])"]
    if features.monomials and features.monomials.degree > 1:
        scaling = (
            f"{source.write(units.input_scaling)}({{X}}, {features.monomials.powers.tolist()})"
        )
    else:
        scaling = f"{source.write(units.column_scaling)}(Z)"
    is_far = f"{source.write(units.is_off_scale)}({{X}}.min(axis=0), {{X}}.max(axis=0), len(Z))"
    return [f"is_far = {is_far}", f"A = {scaling} if is_far else np.eye(Z.shape[1])"]


def _folds(source: Source, validation: ValidationSpec, kind: Kind, seed: int) -> str:
    if not validation.shuffle:
        return f"np.array_split(np.arange(len(y)), min({validation.folds}, len(y)))"
    strata = "np.zeros(len(y))" if kind == "regression" else "y"
    return f"{source.write(deal_folds)}({strata}, {validation.folds}, seed={seed})"


def _cross_validation(folds: str, learning: list[str], error: str) -> list[str]:
    return [
        f"folds, fold_errors = {folds}, []",
        "for rows in folds:",
        "    X_rest, y_rest = np.delete(X, rows, axis=0), np.delete(y, rows)",
        *(f"    {line.format(X='X_rest', y='y_rest')}" for line in learning),
        f"    fold_errors.append({error.format(Z='transform(X[rows])', y='y[rows]')})",
        "",
    ]


def _define_training(
    source: Source, learner: Learner, seed: int, is_cut: bool, is_scaled: bool
) -> str:
    """Defines `train(Z, y)`, and gives the learned weights: an expression with the gap {y}."""
    solver = learner.solver
    if solver.takes_steps:
        lines = _steps(source, solver, seed, is_cut, is_scaled)
    else:
        lines = [f"return {source.write(solver.algorithm(seed), 'Z', 'y')}"]
    source.define("train", "Z, y", *lines)
    if not isinstance(learner, Decomposition):
        return "train(Z, {y})"
    return _each(source, "train", source.write(type(learner).cut), "{y}")


def _steps(source: Source, solver: Stepwise, seed: int, is_cut: bool, is_scaled: bool) -> list[str]:
    """The lines of `Descent.solve`, as far as this learner uses them."""
    decay: Any = getattr(solver, "weight_decay", 0)
    lines, A, is_moved = [], "A", "is_far"
    if is_scaled and isinstance(solver, Descent) and solver.trial_rate:
        zero = _first_weights(source, solver.with_options(init="zero"))
        E = solver.objective
        trial = Partial(steepness.overshoots, solver.trial_rate, E.error, E.gradient, decay)
        lines.append(f"is_steep = {source.write(trial, 'Z @ A', 'y', zero)}")
        if solver.optimizer == "sgd":
            lines.append(f"is_steep |= {source.write(steepness.jumps)}(Z @ A)")
        lines.append(f"S = A @ {source.write(steepness.flattening)}(Z @ A) if is_steep else A")
        A, is_moved = "S", "is_far or is_steep"
    if is_scaled and decay:
        turned = f"{source.write(units.decay_scaling)}({A}, {decay}, len(Z))"
        lines.append(f"B, decay = {turned} if {is_moved} else (A, {decay})")
        A, decay = f"({A} @ B)", Name("decay")
        solver = solver.with_options(weight_decay=decay)
    lines += [f"Z = Z @ {A}"] * is_scaled + [f"w = {_first_weights(source, solver)}"]
    if is_scaled and not isinstance(solver.init, str):
        lines.append(f"w = np.linalg.solve({A}, w.T).T")
    if isinstance(solver, LeastSquares) and solver.needs_rate:
        lines.append(f"eta = {source.write(stable_rate)}(Z, y, {solver.optimizer!r}, {decay})")
        solver = solver.with_options(eta=Name("eta"))

    call = solver.algorithm(seed)
    if len(steps := source.write(call, "Z", "y", "w")) > SHORT_CALL:
        options = (f"    {name}={source.write(value)}," for name, value in call.options.items())
        given = ", ".join(("Z, y, w", *map(source.write, call.arguments)))
        lines += [f"steps = {source.write(call.function)}(", f"    {given},", *options, ")"]
        steps = "steps"
    count = "next(step_counts)" if is_cut else solver.max_steps
    last = f"[w, *{source.write(islice)}({steps}, {count})][-1]"
    return [*lines, f"return {last} @ {A}.T" if is_scaled else f"return {last}"]


def _each(source: Source, train: str, problems: str, y: str) -> str:
    return f"np.array(list({source.write(course.train_each)}({train}, Z, {problems}({y}, K))))"


def _first_weights(source: Source, solver: Stepwise) -> str:
    init, has_rows = solver.init, solver.task == "multiclass"
    if init == "zero":
        return "np.zeros((K, Z.shape[1]))" if has_rows else "np.zeros(Z.shape[1])"
    if init == "regression":
        solve = source.write(course.least_squares)
        if has_rows:
            return _each(source, solve, source.write(course.one_versus_all), "y")
        return f"{solve}(Z, y)"
    rows = init if isinstance(init[0], list) else [init]
    if not has_rows:
        return f"np.array({rows[0]})"
    return f"np.array({rows})" if rows is init else f"np.array({rows} * K)"


def _error(source: Source, kind: Kind) -> str:
    """An expression with the gaps {Z} and {y}."""
    if kind in ("regression", "sign", "logistic"):
        error = course.squared if kind == "regression" else course.zero_one
        return f"{source.write(error)}({source.write(course.score)}({{Z}}, w), {{y}})"
    decide = {
        "ova-soft": course.largest_score,
        "multinomial": course.largest_score,
        "ova-hard": course.only_claim,
        "ovo": course.tournament,
    }[kind]
    duels = f", {source.write(all_pairs)}(K), K" if kind == "ovo" else ""
    guess = f"{source.write(decide)}({source.write(course.scores)}({{Z}}, w){duels})"
    return f"np.mean({guess} != {{y}})"


def _define_transform(source: Source, features: Features, scale: bool) -> None:
    lines = ["X = (X - center) / half_range"] if scale else []
    Q = features.monomials.degree if features.monomials else 0
    if Q > SPELT_OUT_DEGREE and len(features.terms) == course.term_count(Q, features.inputs):
        lines.append(f"return {source.write(course.phi)}(X, Q={Q})")
    else:
        inputs = ", ".join(f"x{i + 1}" for i in range(features.inputs))
        lines.append(f"{inputs} = X.T" if features.inputs > 1 else "x1 = X[:, 0]")
        lines.append(f"return np.column_stack([{', '.join(map(_column, features.postfix))}])")
    source.define("transform", "X", *lines)


def _column(term: Postfix) -> str:
    """Rebuilt from the parsed term, so that nothing which was typed is pasted as code."""
    stack: list[tuple[ast.expr, bool]] = []  # each expression, and whether it is a plain number
    for token in term:
        if token in OPERATORS:
            (right, is_number), (left, follows_number) = stack.pop(), stack.pop()
            is_number &= follows_number
            if is_number and token in ON_NUMBERS:
                stack.append((ast.Call(ast.Name(ON_NUMBERS[token]), [left, right], []), True))
            else:
                stack.append((ast.BinOp(left, OPERATORS[token], right), is_number))
        elif not isinstance(token, str) or token == "pi":
            stack.append((ast.Name("np.pi") if token == "pi" else ast.Constant(token), True))
        elif token[0] == "x":
            stack.append((ast.Name(token), False))
        else:
            inner, is_number = stack.pop()
            applied = ast.Call(ast.Name(f"np.{token}"), [inner], [])
            stack.append((ast.UnaryOp(ast.USub(), inner) if token == "neg" else applied, is_number))
    code, is_number = ast.unparse(stack[0][0]), stack[0][1]
    if not is_number:
        return code
    return "np.ones(len(X))" if code == "1" else f"np.full(len(X), float({code}))"
