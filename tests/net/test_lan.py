"""A server and a player on two hosts of their own: network namespaces, joined by a virtual cable."""

import json
import os
import secrets
import subprocess
import sys

import pytest
import trio
from support.served import COMMAND, served

from supertrooper.net import discovery

SETUP = """
link add wifi0 netns {host} type veth peer name wifi0 netns {guest}
link add docker0 netns {host} type veth peer name unplugged0 netns {host}
-n {host} address add 172.17.0.1/16 dev docker0
-n {host} address add 10.9.9.1/24 dev unplugged0
-n {host} address add 192.168.77.1/24 dev wifi0
-n {guest} address add 192.168.77.2/24 dev wifi0
-n {host} link set lo up
-n {host} link set docker0 up
-n {host} link set wifi0 up
-n {guest} link set lo up
-n {guest} link set wifi0 up
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture
def hosts():
    """The commands that run another on each host. There is no router, as at a table with one switch."""
    names, made = {role: f"supertrooper-{role}-{secrets.token_hex(4)}" for role in ("host", "guest")}, []
    try:
        try:
            for name in names.values():
                ip(f"netns add {name}")
                made.append(name)
            for command in SETUP.format(**names).strip().splitlines():
                ip(command)
        except (OSError, subprocess.CalledProcessError) as error:
            why = f"network namespaces need Linux, iproute2 and root: {getattr(error, 'stderr', error)}"
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(why)
        yield [("ip", "netns", "exec", name) for name in made]
    finally:
        for name in made:
            ip(f"netns delete {name}")


async def test_a_guest_with_no_address_finds_the_server_and_plays(hosts, tmp_path, monkeypatch):
    host, guest = hosts
    monkeypatch.setenv("SUPERTROOPER_DATA", str(tmp_path / "guest"))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    flags = ("--lan", "--web", "--name", "Klub. Žižkov", "--rule", "max_turns=2")

    async with served(tmp_path / "host", *flags, within=host) as server:
        await server.says('announced on the LAN as "Klub. Žižkov"')
        join = [*guest, *COMMAND, "join", "--bot", "random", "--vs", "random", "--json"]
        played = await trio.run_process(join, capture_stdout=True)
        server.process.terminate()
        assert await server.process.wait() == 0

    assert json.loads(played.stdout)["turns"] == 2
    lines = server.output.splitlines()
    assert lines[0] == f"listening on 0.0.0.0:{server.port}"
    assert [line.split()[-1] for line in lines if "In a terminal" in line] == [f"192.168.77.1:{server.port}"]
    assert "In a browser:   http://192.168.77.1:" in server.output
    assert sum("█" in line for line in lines) > 10
    assert "traffic is not encrypted" in server.output
    assert "(192.168.77.2:" in server.output


def test_without_the_extra_the_address_is_that_of_the_default_route_and_not_the_multicast_one(hosts):
    host, _ = hosts
    script = (
        "import sys; sys.modules['ifaddr'] = None\nimport supertrooper.net.discovery as d; print(*d.lan_addresses())"
    )

    def address():
        return subprocess.run([*host, sys.executable, "-c", script], check=True, capture_output=True).stdout.strip()

    ip(f"-n {host[-1]} route add 224.0.0.0/4 dev docker0")
    assert address() == b"172.17.0.1"  # With no router, that is all there is to go by.
    ip(f"-n {host[-1]} route add default via 192.168.77.2")
    assert address() == b"192.168.77.1"


def test_without_the_extra_discovery_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "zeroconf", None)

    with pytest.raises(discovery.DiscoveryError, match=r'pip install "\.\[lan\]"'):
        discovery.find_servers()
