"""Serves one game with Voilà, with no code in sight."""

import ipaddress
import logging
import os
import secrets
import socket
import sys
import tempfile
import webbrowser
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import psutil
import segno
import zmq
from jupyter_client.manager import KernelManager
from jupyter_server.auth.identity import IdentityProvider
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.ioloop import IOLoop
from tornado.web import RequestHandler
from voila.app import Voila

from tablegames.cli.lab import SERVER_SETTINGS
from tablegames.core.reading import whole_number
from tablegames.matches.autosave import saves_folder
from tablegames.matches.games import find_game

# Voilà's page asks the internet for an icon font, and would wait for it on a network that hangs.
_NOTHING_FROM_OUTSIDE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws: wss:"
_SECONDS_UNTIL_CULLED = 600
_DEVICE_COOKIE = "tablegames-device"
_NEW_LINK_NEEDED = """<!doctype html><html lang="en"><title>A new link is needed</title>
<meta name="viewport" content="width=device-width"><body style="font: 20px sans-serif; margin: 8%">
<h1>A new link is needed</h1><p>The game gets a new link each time that it is started. Open the link
or scan the code that the computer shows now. Your game is saved, and will be there."""
_kernel_of_device: dict[str | None, str] = {}


class _NewLinkPage(RequestHandler):
    def get(self) -> None:
        self.set_status(403)
        self.write(_NEW_LINK_NEEDED)


class _LinkOnly(IdentityProvider):
    def get_handlers(self) -> list[tuple[str, object]]:
        return [("/login", _NewLinkPage)]


class _OneKernelEach(ZMQChannelsWebsocketConnection):
    """Ends the kernel that the device had before. An iPad does not say when it leaves a page."""

    def connect(self) -> Any:
        device = self.websocket_handler.get_cookie(_DEVICE_COOKIE)
        old, _kernel_of_device[device] = _kernel_of_device.get(device), self.kernel_id
        if device and old != self.kernel_id and old in self.multi_kernel_manager:
            IOLoop.current().add_callback(self.multi_kernel_manager.shutdown_kernel, old)
        return super().connect()


def serve(game: str, share: bool, port: int, open_browser: bool) -> None:
    whole_number(port, "The port", 1, 65535)
    # It would warn that two of Jupyter's own defaults for pings disagree, and mend that itself.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    token = secrets.token_urlsafe(24)
    query = f"?game={secrets.token_hex(3)}&token={token}"
    os.environ["TABLEGAMES_SAVES"] = str(saves_folder())  # the kernel starts in another folder
    v4: Any = nbformat.v4
    notebook = v4.new_notebook(
        cells=[v4.new_code_cell()],
        metadata={
            "title": find_game(game).title,
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        },
    )
    with tempfile.TemporaryDirectory(prefix="tablegames-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, f"{game}.ipynb")
        path.write_text(v4.writes(notebook), encoding="utf-8")
        voila = Voila.instance(
            token=token,
            ip="0.0.0.0" if share else "127.0.0.1",
            port=port,
            log_level="ERROR",
            identity_provider_class=_LinkOnly,
            kernel_websocket_connection_class=_OneKernelEach,
            tornado_settings={
                **SERVER_SETTINGS,
                "headers": {"Content-Security-Policy": _NOTHING_FROM_OUTSIDE},
            },
        )
        culling = f"--MappingKernelManager.cull_idle_timeout={_SECONDS_UNTIL_CULLED}"
        voila.initialize([str(path), culling, *_encryption()])
        voila.voila_configuration.prelaunch_hook = partial(_prepare_page, game)
        # Voilà calls this once it has a port.
        voila.open_browser = True
        voila.launch_browser = lambda: _announce(voila.port, query, share, open_browser)
        voila.start()


def _encryption() -> list[str]:
    """A kernel that can encrypt its traffic warns if it is not asked to."""
    is_possible = hasattr(KernelManager, "transport_encryption") and zmq.has("curve")
    return ["--KernelManager.transport_encryption=auto"] if is_possible else []


def _prepare_page(game: str, request: Any, notebook: Any, cwd: str) -> None:
    # Reading it sets the cookie without which the page's request to stop its kernel is refused.
    _ = request.xsrf_token
    device = request.get_cookie(_DEVICE_COOKIE) or secrets.token_hex(3)
    request.set_cookie(_DEVICE_COOKIE, device, expires_days=30, httponly=True, samesite="Lax")
    link = request.get_query_argument("game", "tablet")
    call = f"screen({game!r}, {link!r}, {device!r})"
    notebook.cells[0].source = f"from tablegames.table.tablet import screen\n{call}"


def _announce(port: int, query: str, share: bool, open_browser: bool) -> None:
    here = f"http://127.0.0.1:{port}/{query}"
    print(f"On this machine: {here}")
    if share:
        links = [f"http://{address}:{port}/{query}" for address in _network_addresses()]
        if not links:
            print("No network was found.")
        elif len(links) > 1:
            print("This machine is on several networks. Use the one that the tablet is on.")
        can_draw_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        for link in links or [here]:
            print(f"On the tablet:   {link}")
            segno.make(link).terminal(compact=can_draw_blocks, border=2)
        print("Anyone who has this link can play. It is for one tablet at a time.")
    elif open_browser:
        webbrowser.open(here)
    print("Press Ctrl+C to stop.", flush=True)


def _network_addresses() -> list[str]:
    """This machine's addresses, those typical of a home or school network first."""
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in is_up
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
