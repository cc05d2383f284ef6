import io
import json

from modbot.cli import main


def test_redirected_output_keeps_names_that_a_code_page_lacks(tmp_path, monkeypatch):
    posts = [{"id": "1", "author": "Ann", "html": "<b>Vote: Женя</b>"}]
    (tmp_path / "day.json").write_text(json.dumps({"posts": posts}))
    (tmp_path / "players.txt").write_text("Ann\nЖеня\nCy", encoding="utf-8")
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", pipe)
    main(["count", str(tmp_path / "day.json"), "--players", str(tmp_path / "players.txt")])
    assert "Женя" in pipe.buffer.getvalue().decode()
