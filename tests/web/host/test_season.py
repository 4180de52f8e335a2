from datetime import date, time

import pytest

from bridge.tables.schedule import Season, Weekly

PAGE = "/host/season"
SPRING = {"name": "<b>Spring</b> cup", "first": "2027-01-10", "last": "2027-02-20", "best": "4"}


async def save(host, **changes):
    return await host.post(PAGE, "save", (await host.get(PAGE)).form("save") | changes)


async def test_a_host_sets_nights_and_the_venues_page_has_them(host):
    copied = "http://maps.secondlife.com/secondlife/Velvet Isle/1/2/3"
    stale = (await host.get(PAGE)).form("save")
    await save(host, at4="19:30", map_link=f" {copied} ", time_zone="Europe/Berlin", results="on")
    reply = await host.post(PAGE, "save", stale | {"at0": "08:00"})
    schedule = (await host.settings()).schedule
    assert schedule.week == {0: Weekly(time(8)), 4: Weekly(time(19, 30))}
    assert (schedule.results, schedule.invitations) == (True, False)
    assert "The poster for Fri 15 Jan, 19:30 CET" in reply.text
    hall = (await host.get(f"/v/{host.venue}")).text
    assert 'href="https://maps.secondlife.com/secondlife/Velvet%20Isle/1/2/3"' in hall
    assert hall.index("Fri 15 Jan, 19:30 CET") < hall.index("Mon 18 Jan, 08:00 CET")
    assert (await host.get(f"{PAGE}/poster.png?wide")).data.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("do", "typed", "cause"),
    [
        ("save", {"map_link": "javascript://%0aalert(1)"}, "must start with https://"),
        ("save", {"map_link": "http://example.com"}, "must start with https://"),
        ("save", {"at2": "25:00"}, "Wednesday takes a time"),
        ("save", {"at2": "7:30 pm"}, "Wednesday takes a time"),
        ("save", {"at2": "19:00", "night2": "Gone"}, "no longer a themed night"),
        ("add", SPRING | {"name": " "}, "needs a name"),
        ("add", SPRING | {"first": "soon"}, "a first and a last day"),
        ("add", SPRING | {"last": "2027-01-09"}, "comes after its first"),
        ("add", SPRING | {"first": "9999-12-01", "last": "9999-12-31"}, "years are from"),
        ("add", SPRING | {"best": "0"}, "takes a number from 1"),
    ],
)
async def test_what_cannot_be_used_is_named_and_nothing_is_saved(host, do, typed, cause):
    before = await host.settings()
    reply = await (save(host, **typed) if do == "save" else host.post(PAGE, do, typed))
    assert (reply.status, cause in reply.text, await host.settings()) == (422, True, before)


async def test_a_named_season_takes_its_days_from_the_months_around_it(host):
    for _ in range(2):
        reply = await host.post(PAGE, "add", SPRING)
    assert "<b>Spring" not in reply.raw + (await host.get(f"/v/{host.venue}")).raw
    schedule = (await host.settings()).schedule
    assert [schedule.season_on(date(2027, *day)) for day in ((1, 9), (1, 10), (2, 21))] == [
        Season(date(2027, 1, 1), date(2027, 1, 9)),
        *schedule.seasons,
        Season(date(2027, 2, 21), date(2027, 2, 28)),
    ]
    assert "best 4 nights count" in (await host.get(f"/v/{host.venue}")).text
    reply = await host.post(PAGE, "add", SPRING | {"name": "Other", "first": "2027-02-20"})
    assert "already has some of those days" in reply.text
    await host.post(PAGE, "remove", season="2027-01-10")
    assert (await host.settings()).schedule.seasons == []
    for day in ("2027-02-30", "9999-12-31", "2027-01-01/table.png"):
        assert (await host.get(f"/v/{host.venue}/season/{day}")).status == 404
