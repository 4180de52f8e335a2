from bridge.store import file_versions


async def test_the_newest_are_kept_and_each_text_once(database):
    most = file_versions.KEPT
    for when, number in enumerate([*range(most + 2), 5]):
        await database.commit(file_versions.keep("v", "snl.board", f"from,to\n4,{number}\n", when))
    kept = await file_versions.of_file(database, "v", "snl.board")
    texts = [await file_versions.text_of(database, "v", "snl.board", each.id) for each in kept]
    numbers = [5, *(number for number in range(most + 1, 1, -1) if number != 5)]
    assert texts == [f"from,to\n4,{number}\n" for number in numbers]
    assert {version.lines for version in kept} == {2}
