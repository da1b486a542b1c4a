"""The certificate of the HTTPS listener, made on first use.

It signs itself and can sign nothing else, so accepting it trusts this laptop's address and no other site.
"""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

# Apple's devices refuse a certificate that lasts much longer.
_LIFETIME = timedelta(days=390)
_RENEW_BEFORE_END = timedelta(days=7)
# A phone's clock may be behind the laptop's.
_BACKDATED = timedelta(days=2)
_OWNER_ONLY = 0o600


def tls_context(folder: Path, host: str) -> ssl.SSLContext:
    """Loads the certificate for an address, and makes one if it is missing, damaged or nearly out of date.

    Each address keeps its own, because a phone warns again whenever the certificate changes.
    Raises OSError if the folder cannot be written.
    """
    path = folder / f"{host}.pem"
    with suppress(OSError, ValueError):
        certificate, now = x509.load_pem_x509_certificate(path.read_bytes()), datetime.now(UTC)
        if certificate.not_valid_before_utc < now < certificate.not_valid_after_utc - _RENEW_BEFORE_END:
            return _load(path)
    folder.mkdir(exist_ok=True)
    path.touch(_OWNER_ONLY)
    path.write_bytes(_new_certificate_and_key(host))
    return _load(path)


def _load(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _new_certificate_and_key(host: str) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Foldwar")])
    start = datetime.now(UTC) - _BACKDATED
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([_as_subject(host)]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _as_subject(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)
