from tablegames.cli import tablet


def test_every_address_gets_its_own_code(monkeypatch, capsys):
    monkeypatch.setattr(tablet, "_network_addresses", lambda: ["192.0.2.1", "192.0.2.2"])
    tablet._announce(1, "?token=t", share=True, open_browser=False)
    _, *offers = capsys.readouterr().out.split("On the tablet:")
    assert [offer.split()[0] for offer in offers] == [
        f"http://192.0.2.{n}:1/?token=t" for n in (1, 2)
    ]
    assert all(len(offer.splitlines()) > 10 for offer in offers)
