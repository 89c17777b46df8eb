"""The one address that the server listens on."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

from tracker.model.refusal import Refused, excerpt

_USUAL_PORT = 8720


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def read_address(text: str) -> Address:
    host, _colon, port = text.strip().rpartition(":")
    try:
        address = ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        address = None
    if (
        address is None
        or address.is_unspecified
        or not re.fullmatch(r"[0-9]{1,5}", port)
        or int(port) > 65535
    ):
        raise Refused(
            "“{value}” is not one address of this computer with a port, such as 192.168.1.20:8720.",
            value=excerpt(text),
        )
    return Address(str(address), int(port))


def listen(address: Address, last_port: int) -> socket.socket:
    """Port 0 takes the last one if it is free, so that phones find their way back, or else any."""
    if address.port == 0:
        with suppress(Refused):
            return _bound(address._replace(port=last_port or _USUAL_PORT))
    return _bound(address)


def _bound(address: Address) -> socket.socket:
    try:
        return socket.create_server(
            address, family=socket.AF_INET6 if ":" in address.host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                "Port {port} is taken by another program. Choose another.", port=address.port
            ) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refused(
                "This computer has no address {host}. Is it on the network?", host=address.host
            ) from None
        raise Refused("The system does not allow listening on {address}.", address=str(address)) from None
