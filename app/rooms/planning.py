"""Setting an activity, editing it, and moving it on."""

from dataclasses import replace

from pydantic_core import from_json, to_json
from sqlalchemy import delete, func, insert, select, update

from app.lessons.library import require_step
from app.rooms import membership
from app.rooms.forms import SCREEN, Fields
from app.rooms.mark_sheet import MarkSheet
from app.rooms.marks import Activity, Given
from app.rooms.refusals import ValuesNeeded, conflict, no_activity
from app.rooms.scoring import submission
from app.rooms.sealing import Content, Prepared
from app.rooms.tables import activities, answers
from app.rooms.visit import Visit
from linear_lab.messages import Refusal

MOST_SHOWN, MOST_SEALED = 2 * 2**20, 16 * 2**20
MOVES = {"state", "round", "step", "due"}


def put(visit: Visit, id: str, prepared: Prepared, expected: dict[str, float]) -> None:
    old, content, progress = visit.find_activity(id), prepared.content, prepared.progress
    if content and (id, content.kind) == (SCREEN, "setup"):  # The teacher's page has the rest.
        content = content.model_copy(update={"sealed": "{}"})
    if content:
        edited, sealed = _edited(visit, old or _blank(id, content), content, expected)
    elif old:
        edited, sealed = old, {}
    else:
        raise no_activity()
    new = _moved(edited, progress)
    if new.state != "draft" and (content or edited.state == "draft"):
        _require_possible_goal(new.shown)
        if new.kind == "number" and holds_a_test_point(visit, {"test": new.shown.get("test")}):
            visit.concerns.append("shows_test")
    if new.state == "revealed" and new.reveals != edited.reveals:
        visit.concerns += _against_a_reveal(visit, edited, new)
    lowered = MarkSheet(visit, activity=id).rulings if new.points < edited.points else {}
    if any((each.mark or 0) > new.points for each in lowered.values()):
        visit.concerns.append("above_points")
    _store(visit, new, sealed, is_new=old is None)

    is_move = MOVES & progress.keys() or (new.kind == "setup" if content else not progress)
    if new.state == "draft":
        if edited.state != "draft":
            _withdraw(visit, id)
    elif is_move and progress.get("state") != "closed":  # Tidying up must not move the class.
        visit.tell_students(current=id, place=visit.room.place if id == SCREEN else id)
    elif content or progress.keys() != {"bars"}:
        visit.tell_students()


def remove(visit: Visit, id: str) -> None:
    if visit.room.place == id:  # The plan goes on from the one before.
        ids = [activity.id for activity in visit.plan() if activity.id != SCREEN]
        visit.change_room(place=[None, *ids][ids.index(id)])
    visit.connection.execute(delete(activities).filter_by(room=visit.code, id=id))
    _withdraw(visit, id)


def forgive(visit: Visit, activity: Activity, given: list[Given]) -> int:
    """The `reveals` that cover these answers. Any later answer will record more."""
    reveals = max((each.reveals for each in given), default=0)
    if reveals == activity.reveals > 0:
        forgiven = activity.forgiven + (activity.forgiven == reveals)
        _store(visit, replace(activity, reveals=reveals + 1, forgiven=forgiven), {}, is_new=False)
        visit.tell_students()
    return reveals


def require_space(visit: Visit) -> None:
    sizes = (func.sum(func.length(column)) for column in activities.c["shown", "sealed"])
    query = select(func.count(), *sizes).where(activities.c.room == visit.code)
    count, shown, sealed, *_ = visit.connection.execute(query).one()
    if count > (limit := visit.settings.max_activities):
        message = f"A room holds at most {limit:,} activities. Delete one, or make a new room."
        raise conflict("too_many_activities", message, limit=limit)
    if shown > MOST_SHOWN or sealed > MOST_SEALED:
        message = "This room's activities hold too many points. Delete one, or use fewer."
        raise conflict("room_too_large", message)


def holds_a_test_point(visit: Visit, data: Fields) -> bool:
    """Questions about one table share its held-out rows, which a challenge must keep sealed."""
    points = {tuple(x) for x in (*data.get("X", []), *(data.get("test") or {}).get("X", []))}
    query = select(activities.c.sealed).filter_by(room=visit.code, kind="challenge")
    # A generator's test points come from a secret seed, so nothing else has them.
    given = visit.connection.scalars(query.where(~activities.c.sealed.startswith('{"dataset"')))
    return any(tuple(x) in points for sealed in given for x in from_json(sealed)["test"]["X"])


def _blank(id: str, content: Content) -> Activity:
    """A lesson that asks nothing is worth nothing, or everyone would fail it."""
    return Activity(id, content.kind, {}, points=int(content.shown.get("options") != 0))


def _edited(
    visit: Visit, old: Activity, content: Content, expected: dict[str, float]
) -> tuple[Activity, Fields]:
    """The activity, and its column `sealed` if that changes."""
    new = replace(old, **content.model_dump(exclude={"sealed"}))
    if old.basis != new.basis or _needs_other_points(visit, old, new, content.sealed):
        if MarkSheet(visit, activity=old.id).answers:
            message = "Students have answered this, so its choices or points must stay. Copy it."
            raise conflict("activity_answered", message)
        new = replace(new, reveals=0, forgiven=0)  # It is a new question.
    elif new.kind == "challenge":  # It keeps the points that were drawn for it.
        return replace(new, shown=new.shown | {name: old.shown[name] for name in ("X", "y")}), {}
    elif new.shown.get("own_sample") and content.sealed != visit.sealed(old.id):
        _renew_right_values(visit, new, content.sealed, expected)
    return new, {"sealed": content.sealed}


def _needs_other_points(visit: Visit, old: Activity, new: Activity, sealed: str) -> bool:
    if new.kind == "number":  # Its test points come and go with asking for E_out.
        names = {"X", "y"} | ({"test"} & old.shown.keys() & new.shown.keys())
        return any(old.shown.get(name) != new.shown.get(name) for name in names)
    goal = new.shown.get("goal") or {}
    if not (goal.get("e_out") and goal.get("max_terms")):
        return False
    # The target that was drawn before may need more terms than the goal now allows.
    kept, drawn = (from_json(each).get("target") for each in (visit.sealed(old.id), sealed))
    return bool(kept and len(drawn["postfix"]) <= goal["max_terms"] < len(kept["postfix"]))


def _renew_right_values(
    visit: Visit, number: Activity, sealed: str, expected: dict[str, float]
) -> None:
    """Each student's is stored beside their answer. Training them must not hold the room's lock."""
    stored = MarkSheet(visit, activity=number.id).answers
    owners = {member.number: member.sample for member in membership.everyone(visit)}
    if needed := {owners[member] for _, member in stored} - expected.keys():
        raise ValuesNeeded(
            {each: submission(number, sealed, each, {"value": 0}) for each in needed}
        )
    for (id, member), given in stored.items():
        theirs = update(answers).filter_by(room=visit.code, activity=id, member=member)
        for each in given:
            entry = to_json(each.entry | {"expected": expected[owners[member]]}).decode()
            query = theirs.filter_by(round=each.round, reveals=each.reveals)
            visit.connection.execute(query.values(entry=entry))


def _moved(old: Activity, progress: Fields) -> Activity:
    changes = dict(progress)
    count_late, workspace = changes.pop("count_late", None), changes.pop("workspace", None)
    new = replace(old, **changes)
    is_revealed = new.state == "revealed"
    # Hiding counts too: a student whose own time ran out meanwhile has seen the answer.
    if is_revealed != (old.state == "revealed" and old.reveals > 0):
        new = replace(new, reveals=new.reveals + 1)
    if count_late is not None:  # A reveal that still stands was no mistake.
        new = replace(new, forgiven=new.reveals - is_revealed if count_late else 0)
    is_set_back = old.state in ("closed", "revealed") and new.state in ("draft", "open")
    if is_set_back:
        new = replace(new, step=changes.get("step", 0))  # Any later step shows the answer.
    if (new.state, new.round, new.step) != (old.state, old.round, old.step):
        new = replace(new, bars=changes.get("bars"))
    if new.kind == "lesson":
        require_step(new.step, new.shown["last_step"])
        if "workspace" in progress or new.step != old.step or is_set_back:
            shown = {name: new.shown[name] for name in ("lesson", "last_step", "options")}
            new = replace(new, shown=shown | ({"workspace": workspace} if workspace else {}))
    elif workspace:
        message = "Only a lesson takes a workspace alone. Send the whole activity, with its kind."
        raise Refusal("activity_kind", message, loc=("workspace",))
    elif new.step != old.step:
        require_step(new.step, 0)
    return new


def _require_possible_goal(shown: Fields) -> None:
    """A draft is spared, so that any saved file loads."""
    if shown.get("classes") and ((shown.get("goal") or {}).get("e_out") or 0) > 1:
        message = "For classes, E_out is the share of mistakes. Write 15% as 0.15."
        raise Refusal("goal_range", message, loc=("goal", "e_out"))


def _against_a_reveal(visit: Visit, old: Activity, new: Activity) -> list[str]:
    now, sheet = visit.caller.arrived, MarkSheet(visit, activity=new.id)
    is_asking = old.state == "open" and not new.due and new.shown.get("options") != 0
    concerns = {
        "unanswered": is_asking and visit.room.last_member and not sheet.answers,
        "before_due": old.state == "open" and (new.due or 0) > now,
        "more_time": any(each.has_time(now) for each in sheet.rulings.values()),
    }
    return [name for name in concerns if concerns[name]]


def _store(visit: Visit, activity: Activity, sealed: Fields, *, is_new: bool) -> None:
    row = vars(activity) | sealed | {"shown": to_json(activity.shown).decode()}
    row["right_value"] = row.pop("right")
    if is_new:
        row |= {"room": visit.code, "position": visit.room.writes}
        visit.connection.execute(insert(activities), row)
    else:
        query = update(activities).filter_by(room=visit.code, id=activity.id)
        visit.connection.execute(query.values(row))


def _withdraw(visit: Visit, id: str) -> None:
    visit.tell_students(current=None if visit.room.current == id else visit.room.current)
