"""The page against a slow, busy or absent server."""

import httpx
import pytest
from playwright.sync_api import expect

TRAIN = "**/api/v1/train/*"


def hold_requests(lab):
    held = []
    lab.page.route(TRAIN, lambda route: held.append(route))
    return held


def test_a_drag_keeps_one_light_request_in_flight_and_asks_for_the_rest_on_release(lab):
    lab.press("new-sample").page.clock.install()
    start = lab.workspace["data"]["X"][0]
    held = hold_requests(lab)
    lab.drag(start, (0, 0), release=False)
    lab.page.clock.run_for(1000)  # A pause in the drag must not send a second request either.
    lab.flush_requests()
    assert len(held) == 1
    draft = held[0].request.post_data_json
    assert draft["diagnose"] is False
    assert not {"trace", "test"} & set(draft)

    lab.page.mouse.up()
    with lab.page.expect_request(TRAIN) as final:
        lab.page.unroute(TRAIN)
    sent = final.value.post_data_json
    assert sent["X"] == lab.settle().workspace["data"]["X"]
    assert sent["trace"]
    assert sent["test"]["dataset"]["n_test"] == 1000


def test_an_edit_does_not_wait_for_a_long_run_that_nobody_wants(lab):
    lab.page.clock.install()
    lab.page.route("**/train/pla", lambda route: None)
    with lab.page.expect_request(TRAIN):
        lab["model-pla"].click()
    lab["model-logistic"].click()
    with lab.page.expect_event("requestfailed", lambda request: request.url.endswith("train/pla")):
        lab.page.clock.run_for(2100)
    assert lab.settle().answer["hypothesis"]["kind"] == "logistic"
    expect(lab["refusal"].or_(lab["connection"])).to_have_count(0)


def test_work_is_given_up_only_for_a_task_that_has_itself_waited(lab):
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(3600)
    start = """api => {
      window.ask = api.newestOnly((_, unwanted) => new Promise(() => (window.unwanted = unwanted)));
      ask();
    }"""
    lab.call("api.js", start)
    lab.page.clock.run_for(60_000)
    for _ in range(5):  # a drag
        lab.page.evaluate("ask()")
        lab.page.clock.run_for(1900)
    assert not lab.page.evaluate("unwanted.aborted")
    lab.page.clock.run_for(200)
    assert lab.page.evaluate("unwanted.aborted")


def test_an_answer_that_arrives_after_clearing_brings_no_boundary_back(lab):
    held = hold_requests(lab)
    with lab.page.expect_request(TRAIN):
        lab["model-pla"].click()
    lab.press("clear")
    with lab.page.expect_request_finished(lambda request: "/train/" in request.url):
        held[0].continue_()
    assert lab.settle().answer is None


def test_a_lost_server_is_reported_and_the_page_recovers_by_itself(lab):
    lab.press("clear").click((-0.5, -0.5), slot=0).click((0.5, 0.5), slot=1)
    lab.page.context.set_offline(True)
    lab.page.mouse.click(*lab.pixel_of(-0.2, 0.7))
    expect(lab["connection"]).to_contain_text("cannot be reached")
    lab.page.mouse.click(*lab.pixel_of(0.7, -0.1))
    expect(lab["point-count"]).to_have_text("4")

    lab.page.context.set_offline(False)
    expect(lab["connection"]).to_have_count(0)
    assert lab.settle().answer["predictions"] == [0, 1, 1, 1]
    lab.allow_console_errors("ERR_INTERNET_DISCONNECTED")


def test_a_tab_first_opened_while_the_server_is_away_arrives_with_it(lab):
    lab.page.context.set_offline(True)
    lab["previous"].click()
    expect(lab["update"]).to_contain_text("Step")
    lab["tab-zspace"].click()
    expect(lab["connection"]).to_contain_text("cannot be reached")
    lab.page.context.set_offline(False)
    expect(lab["zspace-figure"]).to_be_visible()
    lab.allow_console_errors("ERR_INTERNET_DISCONNECTED")


def test_a_busy_server_is_asked_again_no_sooner_than_it_said(lab):
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(3600)
    lab.page.route(
        TRAIN, lambda route: route.fulfill(status=503, headers={"Retry-After": "10"}), times=1
    )
    lab["model-pla"].dispatch_event("click")
    expect(lab["connection"]).to_contain_text("busy")
    lab.page.clock.run_for(9000)
    lab.flush_requests()
    expect(lab["connection"]).to_contain_text("busy")
    assert sum(request.url.endswith("train/pla") for request in lab.requests) == 1

    lab.page.clock.run_for(7000)
    lab.page.clock.resume()
    assert lab.settle().answer["hypothesis"]["kind"] == "sign"
    expect(lab["connection"]).to_have_count(0)
    lab.allow_console_errors("503")


def test_a_refusal_names_its_cause_and_keeps_the_points(lab):
    lab.load([(0.5, 0.5), (0.2, 0.1)], [0, 1], transform={"terms": ["1", "sqrt(x1)"]}).click(
        (-0.5, 0.5)
    )
    expect(lab["refusal"]).to_contain_text("sqrt(x1)")
    assert lab.number("point-count") == 3
    assert lab.press("undo").number("e-in") == 0
    lab.allow_console_errors("422")


def test_the_page_says_when_it_is_waiting(lab):
    lab.page.clock.install()
    held = hold_requests(lab)
    with lab.page.expect_request(TRAIN):
        lab["model-pla"].click()
    lab.page.clock.run_for(2000)
    expect(lab["connection"]).to_contain_text("Waiting")
    held[0].continue_()
    expect(lab.settle()["connection"]).to_have_count(0)


def test_a_drag_eases_off_for_a_busy_server_but_not_for_a_distant_one(lab):
    def pauses(*times):
        script = "(pace, times) => times.map(ms => pace.pauseAfter(ms))"
        return lab.call(
            f"state/drag-throttle.js?{times[0]}", script, times
        )  # The query makes it fresh.

    assert pauses(40, 42, 41) == [0, 0, 0]
    assert pauses(3, 15, 40, 300, 4) == [0, 60, 45, 0, 0]
    on_a_slow_device = "pace => [pace.pauseAfter(3, 50), pace.pauseAfter(20, 50)]"
    assert lab.call("state/drag-throttle.js?slow", on_a_slow_device) == [0, 35]


def test_a_drags_pace_goes_by_the_networks_record_of_the_wait(lab):
    with lab.page.expect_request_finished(lambda request: "/train/" in request.url) as finished:
        lab["model-pla"].click()
    lab.settle().flush_requests()
    timing = finished.value.timing
    waited = lab.call("state/drag-throttle.js", "pace => pace.newestWait()")
    assert 0 < waited == pytest.approx(timing["responseStart"] - timing["requestStart"], abs=2)


def last_fit(lab):
    return [request for request in lab.requests if "/train/" in request.url][-1]


def assert_e_out_is_that_of_the_points(lab):
    sent, test = last_fit(lab), lab.workspace["data"]["generated"]["test"]
    spelled_out = httpx.post(sent.url, json=sent.post_data_json | {"test": test}, timeout=60)
    assert lab.answer == spelled_out.json()


def test_a_click_names_the_generators_test_points_also_after_a_reload(lab):
    lab.press("new-sample").click((0.1, 0.1))
    assert len(last_fit(lab).post_data_buffer) < 4000
    assert_e_out_is_that_of_the_points(lab)

    lab.reload()
    with lab.page.expect_request_finished(lambda request: "/generate" in request.url):
        lab.click((0.3, -0.1))
    lab.settle().click((-0.3, 0.2))
    assert len(last_fit(lab).post_data_buffer) < 4000
    assert_e_out_is_that_of_the_points(lab)


def test_stored_test_points_that_were_edited_are_sent_as_they_are(lab):
    data = lab.workspace["data"]
    data["generated"]["test"]["y"][0] ^= 1
    with lab.page.expect_request_finished(lambda request: "/generate" in request.url):
        lab.load(data["X"], data["y"], data=data, evaluation="generator")
    lab.settle().click((0.1, 0.1))
    assert last_fit(lab).post_data_json["test"] == data["generated"]["test"]
