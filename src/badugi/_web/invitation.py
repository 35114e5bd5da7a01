"""The links by which a server is reached, and their QR codes."""

import io
from ipaddress import ip_address

import ifaddr
import segno


def links(host: str, port: int, secret: str) -> list[str]:
    """The likeliest first. A server on every address is reached by this machine's own."""
    hosts = _own_addresses(host) if host in ("0.0.0.0", "::", "") else [host]
    return [f"http://{f'[{h}]' if ':' in h else h}:{port}/{secret}/" for h in hosts]


def qr_lines(link: str) -> list[str]:
    """A QR code in block characters, which stand for its light parts."""
    text = io.StringIO()
    segno.make_qr(link).terminal(text, compact=True, border=2)
    return text.getvalue().splitlines()


def qr_svg(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, "svg", light="white", border=3, omitsize=True)
    return picture.getvalue()


def _own_addresses(host: str) -> list[str]:
    six = host == "::"  # which does not listen on IPv4
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv6 == six]
    usable = [ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found]
    others = [str(ip) for ip in usable if not (ip.is_loopback or ip.is_link_local)]
    # Home routers give out 192.168 addresses. The rest are more often a VPN's or a container's.
    others.sort(key=lambda ip: not ip.startswith("192.168."))
    return others or ["::1" if six else "127.0.0.1"]
