"""The HTTPS listener and phones after a restart, on loopback."""

import socket
import ssl
from contextlib import closing
from datetime import timedelta
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest
from cryptography import x509

from tests.webapp.club import lone_battle
from tests.webapp.server import served
from webapp.phones import certificate
from webapp.phones.addresses import Address
from webapp.phones.lan import Lan


@pytest.fixture
def battle(database):
    return f"/battles/{lone_battle(database)}"


@pytest.fixture
def securely(database):
    """The status and headers that a phone would get, having accepted only the laptop's certificate."""

    def ask(url, body=None, **headers):
        parts = urlsplit(url)
        trust = ssl.create_default_context(cafile=database.path.parent / "certificates" / "laptop.test.pem")
        with closing(HTTPSConnection("laptop.test", parts.port)) as connection:
            plain = socket.create_connection(("127.0.0.1", parts.port), timeout=10)
            connection.sock = trust.wrap_socket(plain, server_hostname="laptop.test")
            connection.request("GET" if body is None else "POST", parts.path, body, headers)
            answer = connection.getresponse()
            answer.read()
            return answer.status, answer.headers

    return ask


def test_https_is_off_until_it_is_asked_for(client, database, battle):
    client.post(f"/api{battle}/phones")
    assert client.get(f"/api{battle}/hands-free").json["link"] is None
    assert not (database.path.parent / "certificates").exists()


def test_https_has_the_same_keys_and_guards(client, battle, securely):
    way_in = client.post(f"/api{battle}/hands-free").json
    url, store = way_in["url"], f"{way_in['url']}/api{battle}/store"
    assert securely(store)[0] == 403
    status, headers = securely(way_in["link"])
    assert (status, headers["Location"]) == (303, battle)
    key = {"Cookie": headers["Set-Cookie"].partition(";")[0]}

    status, headers = securely(store, **key, Origin=url)
    assert status == 200
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    for stranger in ({"Host": "localhost"}, {"Origin": "https://evil.example"}, {"Origin": f"http{url[5:]}"}):
        assert securely(store, **key, **stranger)[0] == 403
    assert securely(f"{url}/api/campaigns", **key)[0] == 403
    assert securely(f"{url}/api{battle}/view", bytes(3_000_000), **key)[0] in (400, 422)

    client.post("/api/phones/stop")
    with pytest.raises(ConnectionRefusedError):
        securely(store)


def test_a_certificate_that_cannot_be_written_is_explained_and_plain_http_goes_on(client, database, battle):
    (database.path.parent / "certificates").write_text("not a folder")
    assert "HTTPS could not start" in client.post(f"/api{battle}/hands-free").json["error"]
    assert client.get("/api/settings").json["listening"]


def test_a_silent_phone_holds_up_neither_the_others_nor_stopping(client, battle, securely):
    link = client.post(f"/api{battle}/hands-free").json["link"]
    with socket.create_connection(("127.0.0.1", urlsplit(link).port)):
        assert securely(link)[0] == 303
        assert client.post("/api/phones/stop").status_code == 200


def test_a_players_phone_may_start_https_but_is_given_no_key(phone_client, battle):
    battle_id = battle.rpartition("/")[2]
    assert phone_client("spectator", battle_id).post(f"/api{battle}/hands-free").status_code == 403
    seat = phone_client("south", battle_id)
    seat.application.extensions["lan"].find_addresses = lambda: [Address("127.0.0.1", "localhost")]
    link = urlsplit(seat.post(f"/api{battle}/hands-free").json["link"])
    assert (link.scheme, link.path) == ("https", battle)
    assert "/join/" not in seat.get(f"{battle}/hands-free").text


def test_the_certificate_is_no_authority_and_is_kept_until_it_is_damaged_or_old(tmp_path, monkeypatch):
    def loaded():
        certificate.tls_context(tmp_path, "192.168.1.9")
        return x509.load_pem_x509_certificate((tmp_path / "192.168.1.9.pem").read_bytes())

    first = loaded()
    assert not first.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert loaded() == first
    (tmp_path / "192.168.1.9.pem").write_text("damaged")
    second = loaded()
    assert second != first
    monkeypatch.setattr(certificate, "_RENEW_BEFORE_END", timedelta(days=400))
    assert loaded() != second


def test_phones_go_on_after_a_restart_until_they_are_stopped(tmp_path):
    def listening(server):
        server.process.stdout.readline()
        assert "go on at" in server.process.stdout.readline()
        return server.ask("/api/settings")[1]

    with served(tmp_path) as server:
        battle_id = server.ask("/api/battles", {})[1]["id"]
        server.ask(f"/api/battles/{battle_id}/hands-free", {})
        before = server.ask("/api/settings")[1]
    assert len(before["listening"]) == len(before["https"]) == 1
    with served(tmp_path) as server:
        assert listening(server) == before
        server.ask("/api/phones/stop", {})
    assert not Lan(None, tmp_path).resume()
