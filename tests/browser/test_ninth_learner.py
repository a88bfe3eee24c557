"""A learner that the page has never heard of, offered by nothing but its record."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.training import THREE, cross_entropy, descend, show

RECORDS = re.compile(r'(?<=id="learners">).*?(?=</script>)', re.DOTALL)
NINTH = {
    "model": "ninth",
    "title": "The <b>ninth</b>",
    "task": "binary",
    "error": "cross_entropy",
    "defaults": {"optimizer": "gd", "eta": 2, "max_steps": 20, "margin": 0.5, "averaged": False},
    "choices": {"optimizer": ["gd", "momentum"]},
    "variants": {"optimizer": {"momentum": {"eta": 0.4, "friction": 0.9}}},
    "main_options": ["optimizer", "margin"],
}


def offer(lab, record=NINTH, answered_by="logistic"):
    """Adds the record to the page. A real learner stands in for its route."""

    def with_record(route):
        reply = route.fetch()
        page = RECORDS.sub(lambda old: json.dumps([*json.loads(old[0]), record]), reply.text())
        route.fulfill(response=reply, body=page)

    def train(route):
        sent = route.request.post_data_json
        body = {name: sent[name] for name in sent if name in ("X", "y", "view", "trace")}
        url = route.request.url.replace("ninth", answered_by)
        route.fulfill(response=route.fetch(url=url, post_data=body | {"eta": 2, "max_steps": 20}))

    lab.page.route(f"{lab.url}/", with_record)
    lab.page.route("**/train/ninth", train)
    return lab.reload()


def test_its_record_gives_it_a_name_and_controls(lab):
    offer(lab).press("model-ninth")
    expect(lab["model-ninth"]).to_have_text("The <b>ninth</b>")
    expect(lab["margin"]).to_have_value("0.5")
    expect(lab["eta"]).to_be_hidden()
    lab.press("more-options").enter("eta", 3).enter("margin", -2).press("averaged")
    expect(lab["weight_decay"].or_(lab["friction"])).to_have_count(0)

    lab.choose("optimizer", "momentum")
    expect(lab["eta"]).to_have_value("0.4")
    expect(lab["friction"]).to_have_value("0.9")
    chosen = {"max_steps": 500, "optimizer": "momentum", "margin": -2, "averaged": True}
    sent = [request for request in lab.requests if request.url.endswith("train/ninth")][-1]
    assert chosen.items() <= sent.post_data_json.items()
    assert lab.reload().workspace["learner"] == {"model": "ninth", **chosen}
    lab.assert_well_made()

    lab.press("model-pla", "model-ovo")
    expect(lab["base"].locator("option").last).to_have_text("The <b>ninth</b>")


def test_it_is_charted_by_its_own_error_and_borrows_no_update_rule(lab):
    show(offer(lab), {"model": "ninth"})
    expect(lab["training-y"]).to_have_value("cross_entropy")
    assert lab.chart("training-chart")[1] == pytest.approx(cross_entropy(descend()))
    expect(lab.press("previous")["update"]).to_contain_text("w₁₉ = ")
    expect(lab["update"]).not_to_contain_text(re.compile("[←·]"))

    show(lab).press("previous")
    expect(lab["update"]).to_contain_text(re.compile("←.*·", re.DOTALL))


def test_its_exported_script_is_headed_by_its_title(lab):
    source = {"definitions": "import numpy as np", "run": "w = 0"}
    lab.page.route("**/learners/source", lambda route: route.fulfill(json=source))
    offer(lab).press("model-ninth", "export")
    expect(lab["code"]).to_have_value(re.compile("^# The <b>ninth</b>\nimport numpy"))


def test_one_for_many_classes_gets_their_tab_and_is_not_put_inside_ova(lab):
    offer(lab, NINTH | {"task": "multiclass"}, "multinomial")
    show(lab, {"model": "ninth"}, THREE)
    expect(lab["ova-notice"].or_(lab["tab-zspace"])).to_have_count(0)
    expect(lab.press("tab-classes")["problem-2"]).to_be_visible()
