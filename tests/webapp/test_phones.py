from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.webapp.club import fight, lone_battle, open_store, start_campaign
from webapp.phones import addresses
from webapp.phones.addresses import Address


def over_the_lan(url, **headers):
    """The status and headers that a phone would get. The name stands for loopback."""
    parts = urlsplit(url)
    connection = HTTPConnection("127.0.0.1", parts.port, timeout=10)
    try:
        connection.request("GET", parts.path, headers={"Host": parts.netloc} | headers)
        answer = connection.getresponse()
        answer.read()
        return answer.status, answer.headers
    finally:
        connection.close()


def test_use_a_phone_opens_a_listener_that_trusts_only_keys(client, database):
    battle = f"/battles/{lone_battle(database)}"
    assert client.get(f"/api{battle}/phones").json["links"] == {}
    codes = client.post(f"/api{battle}/phones").json
    assert set(codes["links"]) == {"battle", "north", "south", "spectator"}
    assert client.post(f"/api{battle}/phones").json == codes

    store = f"{codes['url']}/api{battle}/store"
    assert over_the_lan(store)[0] == 403
    assert over_the_lan(store, Host="localhost", **{"X-Forwarded-For": "127.0.0.1"})[0] == 403
    status, headers = over_the_lan(codes["links"]["battle"])
    assert (status, headers["Location"]) == (303, battle)
    assert "HttpOnly" in headers["Set-Cookie"]
    assert over_the_lan(store, Cookie=headers["Set-Cookie"].partition(";")[0])[0] == 200
    assert client.get("/api/phones/scans", query_string={"battle": codes["id"]}).json == {"scans": 1}

    assert client.post("/api/phones/stop").json["listening"] == []
    with pytest.raises(ConnectionRefusedError):
        over_the_lan(store)


def test_new_codes_follow_the_laptop_to_another_network(app, client):
    old = client.post("/api/phones").json["link"]
    app.extensions["lan"].find_addresses = lambda: [Address("127.0.0.1", "hotspot.test")]
    new = client.post("/api/phones").json["link"]
    assert (urlsplit(new).hostname, over_the_lan(new)[0]) == ("hotspot.test", 303)
    with pytest.raises(ConnectionRefusedError):
        over_the_lan(old)


def test_with_no_network_the_page_says_what_to_do(app, client):
    app.extensions["lan"].find_addresses = list
    page = client.post("/phones", follow_redirects=True).text
    assert all(words in page for words in ("cannot connect yet", "firewall", "School Wi-Fi", "hotspot"))


def in_order(monkeypatch, held):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in held.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    return [address.bind for address in addresses.local_addresses()]


def test_the_wifi_comes_before_containers_and_loopback_is_left_out(monkeypatch):
    held = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "en5": "169.254.3.3",
        "wlan0": "192.168.1.9",
        "v6": ("::1", 0, 0),
    }
    assert in_order(monkeypatch, held) == ["192.168.1.9", "169.254.3.3", "172.17.0.1"]


@pytest.mark.parametrize(
    "vpn",
    [
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64",
        "PANGP Virtual Ethernet Adapter",
        "NordLynx Tunnel",
        "wg0",
        "Some Maker's Secure Link",
    ],
)
@pytest.mark.parametrize(
    ("real", "ip"),
    [("Intel(R) Wi-Fi 6 AX201 160MHz", "10.20.1.9"), ("Realtek PCIe GbE Family Controller", "192.168.1.9")],
)
def test_a_vpn_that_is_listed_first_comes_last(monkeypatch, vpn, real, ip):
    assert in_order(monkeypatch, {vpn: "10.8.0.2", real: ip}) == [ip, "10.8.0.2"]


def test_a_code_keeps_working_through_rematches(phone_client, database, link):
    first = fight(database, lone_battle(database))
    phone = phone_client("north", first)
    second = phone.post(f"/api/battles/{first}/rematch").json["id"]
    assert phone.get(f"/api/battles/{second}/store").status_code == 200
    assert phone_client().get(link("spectator", first)).location == f"/battles/{second}"


def test_a_phone_keeps_its_keys_and_the_last_scanned_for_a_battle_counts(phone_client, database, link):
    one, two = fight(database, lone_battle(database)), fight(database, lone_battle(database))
    phone = phone_client("battle", one)
    phone.get(link("battle", two))
    phone.get(link("spectator", two))
    assert [phone.post(f"/api/battles/{each}/rematch").status_code for each in (one, two)] == [201, 403]


def test_cancelling_the_codes_shuts_out_every_phone(client, phone_client, link):
    phone, old = phone_client("host"), link("host")
    client.post("/api/phones/forget")
    assert link("host") != old
    assert (phone.get("/campaigns").status_code, phone.get(old).status_code) == (403, 403)


def test_a_round_gets_a_battle_and_a_code_for_each_pair(client):
    campaign = start_campaign(client, "ABCDE")
    client.post(f"{campaign}/rounds")
    client.post(f"{campaign}/phones")
    tables = client.post(f"{campaign}/phones").json["battles"]
    assert len(tables) == len({table["links"]["battle"] for table in tables}) == 2


def test_the_store_and_the_battle_offer_a_phone_and_a_phone_is_offered_its_camera(client, phone_client):
    shopping, playing = open_store(client, start_campaign(client)), client.post("/api/battles").json["id"]
    for battle_id in (shopping, playing):
        page = client.get(f"/battles/{battle_id}", follow_redirects=True).text
        assert f'action="/battles/{battle_id}/phones"' in page
    assert f"/battles/{playing}/hands-free" in phone_client("south", playing).get(f"/battles/{playing}").text
