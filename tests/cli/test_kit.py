import pytest

from bridge.cli import main


def test_a_kit_for_a_board_from_a_spreadsheet(tmp_path):
    board, out = tmp_path / "board.csv", tmp_path / "new" / "kit"
    board.write_bytes("Space;Kind;Target\r\n4;Ladder;25\r\n".encode("utf-8-sig"))
    assert (
        main(["kit", "--out", str(out), "--url", "games.example.com", "--board", str(board)]) == 0
    )
    assert "https://games.example.com/host" in (out / "READ ME FIRST.txt").read_text()
    assert len(list((out / "textures").glob("snl-board_*.png"))) == 1
    assert (out / "snl-board.oxp").stat().st_size > 100_000
    assert (out / "snl-bridge.oar").stat().st_size > 100_000


@pytest.mark.parametrize(("text", "said"), [("[ladders]\n30 = 10\n", "line 2"), ("", "board.toml")])
def test_a_faulty_board_writes_nothing(tmp_path, capsys, text, said):
    (tmp_path / "board.toml").write_text(text)
    arguments = ["kit", "--out", str(tmp_path / "kit"), "--board", str(tmp_path / "board.toml")]
    assert main(arguments) == 1
    assert said in capsys.readouterr().err
    assert not (tmp_path / "kit").exists()
