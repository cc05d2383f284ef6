from datetime import UTC, datetime, timedelta

import pytest
import requests
import responses
import urllib3

from modbot.clock import ManualClock
from modbot.sites import http
from modbot.sites.http import Http
from modbot.sites.protocol import Challenged, Doubtful, Refused, Throttled, Unreachable
from parsers.errors import InputError

URL = "https://forum.invalid/board/"
NOON = datetime(2031, 3, 4, 12, tzinfo=UTC)


@pytest.fixture
def mock():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as started:
        yield started


@pytest.fixture
def clock():
    return ManualClock(NOON)


@pytest.fixture
def site(mock, clock):
    return Http(URL, clock, {"Api-Key": "s3cret"})


def test_it_names_itself_and_sets_a_timeout(mock, site):
    mock.get(URL)
    site.get("")
    assert mock.calls[0].request.headers["User-Agent"].startswith("modbot/")
    assert mock.calls[0].request.req_kwargs["timeout"] == http.TIMEOUT


def test_the_sites_time_allows_for_slow_pages_and_caches(mock, site, clock):
    def slow(request):
        clock.sleep(7)
        return 200, {"Date": "Tue, 04 Mar 2031 15:00:00 GMT", "Age": "60"}, ""

    mock.add_callback("GET", URL, slow)
    assert site.get("").time == NOON + timedelta(hours=3, seconds=-67)


@pytest.mark.parametrize(
    "elsewhere",
    [
        "https://other.invalid/",
        "//other.invalid/",
        "https://forum.invalid.other.invalid/",
        "https://forum.invalid@other.invalid/",
        "https://other.invalid\\@forum.invalid/",
        "https://forum.invalid:8443/",
        "ftp://forum.invalid/",
    ],
)
def test_nothing_goes_to_another_site(mock, site, elsewhere):
    mock.post(URL + "login", status=307, headers={"Location": elsewhere})
    mock.post("https://forum.invalid/")
    for link in ("login", elsewhere):
        try:
            site.post(link, {"password": "s3cret"}, write=False)
        except Refused as refusal:
            assert "s3cret" not in str(refusal)
    assert {call.request.url for call in mock.calls} <= {URL + "login", "https://forum.invalid/"}


def test_a_secure_site_is_never_left_for_plain_http(mock, clock):
    mock.get("http://forum.invalid/", status=301, headers={"Location": "https://forum.invalid/"})
    mock.get("https://forum.invalid/")
    site = Http("http://forum.invalid/", clock)
    site.get("")
    assert site.address("http://forum.invalid/login") == "https://forum.invalid/login"


@pytest.mark.parametrize(
    "fault",
    [{"body": requests.ReadTimeout()}, {"body": requests.ConnectionError()}, {"status": 502}],
)
def test_a_fault_leaves_a_write_in_doubt_but_not_a_read(mock, site, fault):
    mock.get(URL, **fault)
    mock.post(URL, **fault)
    with pytest.raises(Unreachable):
        site.get("")
    with pytest.raises(Doubtful):
        site.post("")


def test_a_write_that_never_connected_is_not_in_doubt(mock, site):
    reason = urllib3.exceptions.NewConnectionError(None, "refused")
    mock.post(
        URL, body=requests.ConnectionError(urllib3.exceptions.MaxRetryError(None, "/", reason))
    )
    with pytest.raises(Unreachable, match="Cannot connect"):
        site.post("")


def test_a_pause_after_a_writes_redirect_leaves_it_in_doubt(mock, site):
    mock.post(URL, status=302, headers={"Location": "done"})
    mock.get(URL + "done", status=429)
    with pytest.raises(Doubtful):
        site.post("")


@pytest.mark.parametrize(
    ("asked", "wait"),
    [("90", 90), ("Tue, 04 Mar 2031 12:02:00 GMT", 120), ("soon", 60), ("99999999", 3600)],
)
def test_a_pause_is_kept_without_asking_again(mock, site, clock, asked, wait):
    mock.get(URL, status=429, headers={"Retry-After": asked})
    mock.get(URL)
    for _ in range(2):
        with pytest.raises(Throttled) as pause:
            site.get("")
    assert (pause.value.wait, len(mock.calls)) == (wait, 1)
    clock.sleep(wait)
    assert site.get("").status == 200


def test_a_bot_check_is_reported(mock, site):
    mock.get(URL, status=403, body="<title>Just a moment...</title>")
    with pytest.raises(Challenged, match="admin"):
        site.get("")


def test_endless_pages_and_redirects_are_errors(mock, site, monkeypatch):
    monkeypatch.setattr(http, "MAX_PAGE_BYTES", 10)
    mock.get(URL + "big", body="x" * 11)
    mock.get(URL + "loop", status=302, headers={"Location": "loop"})
    with pytest.raises(Unreachable, match="over 10 bytes"):
        site.get("big")
    with pytest.raises(Unreachable, match="loop"):
        site.get("loop")


def test_a_redirect_to_nonsense_is_a_site_error(mock, site):
    mock.get(URL, status=302, headers={"Location": "https://[broken"})
    with pytest.raises(Refused, match="cannot be read"):
        site.get("")


@pytest.mark.parametrize(("charset", "text"), [("ISO-8859-1", "€"), ("hex", "�"), ("nil", "�")])
def test_pages_are_decoded_as_a_browser_would(mock, site, charset, text):
    mock.get(URL, body=b"\x80", content_type=f"text/html; charset={charset}")
    assert site.get("").text == text


@pytest.mark.parametrize("url", ["forum.invalid", "file:///x", "http://a:pw1@forum.invalid", ""])
def test_a_bad_address_is_refused_at_once(clock, url):
    with pytest.raises(InputError) as error:
        Http(url, clock)
    assert "pw1" not in str(error.value)
