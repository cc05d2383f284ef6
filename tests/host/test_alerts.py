import json

import pytest
import responses

from modbot.host.alerts import notifier
from parsers.errors import InputError

pytest.importorskip("apprise")


@responses.activate
def test_an_alert_reaches_its_service_and_a_failure_is_known():
    responses.post("http://alerts.invalid/hook")
    assert notifier("json://alerts.invalid/hook")("A game", "The site is down.")
    assert json.loads(responses.calls[0].request.body)["message"] == "The site is down."
    responses.replace("POST", "http://alerts.invalid/hook", status=500)
    assert not notifier("json://alerts.invalid/hook")("A game", "The site is down.")


def test_a_bad_address_is_named_by_its_place_only(caplog):
    with pytest.raises(InputError, match="address 2") as error:
        notifier("json://alerts.invalid nonsense://hunter2")
    assert "hunter2" not in f"{error.value}{caplog.text}"
