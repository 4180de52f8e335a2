from bridge.inworld.memo import Memo


def test_a_text_is_kept_for_as_long_as_each_drawing_uses_it():
    asked = []
    memo = Memo(lambda name: asked.append(name) or name.upper())
    for names in (["ann", "bob"], ["ann"], ["ann", "bob"]):
        assert list(map(memo, names)) == [name.upper() for name in names]
        memo.end_drawing()
    assert asked == ["ann", "bob", "bob"]
