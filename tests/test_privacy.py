import subprocess

import pytest

from modbot import privacy


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(privacy.sys, "platform", "win32")
    monkeypatch.setattr(privacy.getpass, "getuser", lambda: "Ann Lee")
    monkeypatch.setenv("USERDOMAIN", "DESK")

    def answering(status):
        run = []

        def icacls(command, **options):
            run.append(command)
            return subprocess.CompletedProcess(command, status)

        monkeypatch.setattr(privacy.subprocess, "run", icacls)
        return run

    return answering


def test_on_windows_only_the_user_keeps_access(windows, tmp_path):
    run = windows(0)
    privacy.make_private(tmp_path)
    assert run[0][1:] == [str(tmp_path), "/inheritance:r", "/grant:r", "DESK\\Ann Lee:F"]


def test_a_failure_on_windows_is_not_hidden(windows, tmp_path):
    windows(5)
    with pytest.raises(OSError, match="private"):
        privacy.make_private(tmp_path)
