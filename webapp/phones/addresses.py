"""This computer's addresses, and which of them a phone is likeliest to reach."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Linux and macOS name an adapter by a short code. Windows gives its maker's description.
_WIFI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|u?tun|tap|wg|ppp|ipsec|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|\btap\b|wintun|miniport|wireguard|tailscale|zerotier|hamachi"
    r"|nordlynx|anyconnect|pangp|globalprotect|forti|juniper|sonicwall|zscaler|cloudflare",
    re.IGNORECASE,
)
# Homes and hotspots mostly use these addresses, and VPNs mostly do not.
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


@dataclass(frozen=True)
class Address:
    """Where to listen, and what phones call it."""

    bind: str
    name: str


def local_addresses() -> list[Address]:
    """Lists this computer's IPv4 addresses, the likeliest to reach a phone first."""
    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda named: _unlikeliness(*named))
    return [Address(str(ip), str(ip)) for _, ip in found if not ip.is_loopback]


def _unlikeliness(adapter_name: str, ip: IPv4Address) -> tuple[bool, ...]:
    """A sort key, with the strongest sign first. Windows calls its own hotspot a virtual Wi-Fi adapter."""
    is_wifi = bool(_WIFI.search(adapter_name))
    is_virtual = bool(_VIRTUAL.search(adapter_name)) and not is_wifi
    return is_virtual, ip.is_link_local, not is_wifi, not ip.is_private, ip not in _HOME_NETWORKS
