"""Failures of the network, in words. Other platforms' errors are imitated: nothing here leaves the machine."""

import errno
import socket

import pytest
import trio

from supertrooper.errors import SupertrooperError
from supertrooper.net.transport.tcp import explain, listen, open_link


@pytest.mark.parametrize("code", [8, 11001, -2], ids=["macOS", "Windows", "Linux"])
async def test_a_mistyped_host_is_not_found_whatever_number_the_resolver_has_for_that(code, monkeypatch):
    async def fail(*_, **__):
        raise socket.gaierror(code, "nodename nor servname provided, or not known")

    monkeypatch.setattr(trio.socket, "getaddrinfo", fail)
    monkeypatch.setattr(trio, "open_tcp_stream", fail)

    with pytest.raises(EOFError, match=r"^no machine of that name was found$"):
        await open_link("localhost", 1)
    with pytest.raises(SupertrooperError, match=r"localhost:0: no machine of that name was found$"):
        await listen("localhost", 0)


def test_a_winsock_error_keeps_its_own_words():
    assert explain(OSError(10050, "A socket operation encountered a dead network")).endswith("a dead network")


def test_the_first_of_several_attempts_is_the_cause():
    error = OSError("all attempts to connect failed")
    error.__cause__ = ExceptionGroup("", [OSError(errno.ENETUNREACH, "x"), OSError(errno.ETIMEDOUT, "y")])

    assert explain(error) == "that network can't be reached from here"


async def test_a_closed_port_asks_whether_the_server_runs():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(EOFError, match="Is the server running"):
            await open_link(*ours.getsockname())
