"""A recipe as a numpy script. Its functions are copied from `linear_lab.course`."""

import ast
from itertools import islice

from linear_lab import course
from linear_lab.course.multiclass import all_pairs
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Kind
from linear_lab.model.terms import Postfix
from linear_lab.recipes import Recipe
from linear_lab.source import Source
from linear_lab.validation import ValidationSpec, deal_folds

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
    recipe: Recipe, features: Features,
    *, scale: bool, steps: list[int] | None, test: bool,
    validation: ValidationSpec | None = None, seed: int = 0,
) -> tuple[str, str]:  # fmt: skip
    """The definitions, and the lines that run them on X and y. `steps` overrules `max_steps`."""
    source = Source()
    _define_transform(source, features, scale)
    training = _define_training(source, recipe, is_cut=steps is not None)
    learning = [*(SCALING if scale else []), "Z = transform({X})", f"w = {training}"]
    error = _error(source, recipe.kind)
    run = [f"step_counts = iter({steps})"] if steps else []
    errors = {"E_in": error.format(Z="Z", y="y")}
    if validation and not validation.folds:
        errors["E_val"] = error.format(Z="transform(X_val)", y="y_val")
    elif validation and not steps:  # They do not say where each fold was cut short.
        run += _cross_validation(_folds(source, validation, recipe.kind, seed), learning, error)
        errors["E_val"] = "np.average(fold_errors, weights=[len(rows) for rows in folds])"
    if test:
        errors["E_out"] = error.format(Z="transform(X_test)", y="y_test")
    run += [line.format(X="X", y="y") for line in learning]
    run += [f'print("{name} =", {value})' for name, value in {"w": "w.tolist()", **errors}.items()]
    return str(source), "\n".join(run)


def training_source(recipe: Recipe) -> str:
    source = Source()
    training = _define_training(source, recipe, is_cut=False)
    return f"{source}\n\nw = {training.format(y='y')}\n"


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


def _define_training(source: Source, recipe: Recipe, is_cut: bool) -> str:
    """Defines `train(Z, y)`, and gives the learned weights: an expression with the gap {y}."""
    if recipe.max_steps is None:
        source.define("train", "Z, y", f"return {source.write(recipe.algorithm, 'Z', 'y')}")
    else:
        steps = source.write(recipe.algorithm, "Z", "y", "w")
        lines = [f"w = {_first_weights(source, recipe)}"]
        if len(steps) > SHORT_CALL:
            call = recipe.algorithm
            options = (f"    {name}={source.write(value)}," for name, value in call.options.items())
            lines += [f"steps = {source.write(call.function)}(", "    Z, y, w,", *options, ")"]
            steps = "steps"
        count = "next(step_counts)" if is_cut else recipe.max_steps
        lines.append(f"return [w, *{source.write(islice)}({steps}, {count})][-1]")
        source.define("train", "Z, y", *lines)
    if recipe.problems is None:
        return "train(Z, {y})"
    return _each(source, "train", source.write(recipe.problems), "{y}")


def _each(source: Source, train: str, problems: str, y: str) -> str:
    return f"np.array(list({source.write(course.train_each)}({train}, Z, {problems}({y}, K))))"


def _first_weights(source: Source, recipe: Recipe) -> str:
    init, has_rows = recipe.init, recipe.kind == "multinomial"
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
    if features.monomials and features.monomials.degree > SPELT_OUT_DEGREE:
        lines.append(f"return {source.write(course.phi)}(X, Q={features.monomials.degree})")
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
