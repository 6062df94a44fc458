"""The Compare tab's work and its jumps to the Merge tab, without a browser."""

from threading import Event

from corefviz.app.compare.study import Study
from tests.app.data_client import DataClient
from tests.experiments.comparing import noisy_corpus

KEY = noisy_corpus("key", 0, documents=3)
NOISE = {"b": 0.3, "a": 0.1, "Learned": 0.2, "Oracle": 0.25}
SYSTEMS = [noisy_corpus(name, noise, documents=3) for name, noise in NOISE.items()]


def test_work_waits_for_the_tab_and_without_a_key_gives_the_agreement():
    client = DataClient([noisy_corpus("b", 0.2), noisy_corpus("a", 0.1)])
    assert client.screen("Compare")["study"] is None
    study = client.compared()
    assert (study["status"], study["tables"]) == ("done", ["agreement"])
    [rows] = client.ask("Compare", "table", study=study["identity"], name="agreement")["groups"]
    assert [row[0]["text"] for row in rows] == ["(1) a", "(2) b"]
    assert client.ask("Compare", "table", study="a replaced one", name="agreement") is None


def test_other_data_ends_the_work_and_hides_its_results(monkeypatch):
    cancelled = Event()

    def work(_study, job):
        job.on_cancel(cancelled.set)
        started.set()
        job.wait(lambda: False)

    client, started = DataClient(SYSTEMS), Event()
    monkeypatch.setattr(Study, "work", work)
    client.ask("Compare", "setOpen", isOpen=True)
    client.ask("Compare", "setOpen", isOpen=False)
    assert started.wait(60)
    client.ask("Data", "show", what="demo")
    client.listed()
    assert (cancelled.is_set(), client.screen("Compare")["study"]) == (True, None)
    client.ask("Compare", "setOpen", isOpen=True)
    assert client.screen("Compare")["study"]["collection"] == "Three peers"
    client.widget.close()


def test_one_system_is_refused_with_the_reason():
    client = DataClient(SYSTEMS[:2])
    client.choose(left_out=["a"])
    assert "at least two systems" in client.compared()["error"]


def test_a_jump_names_the_right_system_and_keeps_the_users_settings():
    def jump(entry, as_scored=False):
        details = {"study": study["identity"], "entry": entry, "document": "text 2"}
        landing = client.ask("Compare", "jump", asScored=as_scored, **details)
        menu = client.merged()["menu"]
        assert menu["document"] == "text 2"
        return landing["system"], landing["isAsScored"], menu["settings"]

    client = DataClient(SYSTEMS, key=KEY, metric="muc", threshold=1)
    mine, study = client.merged()["menu"]["settings"], client.compared()
    names = [entry["name"] for entry in study["conclusion"]["entries"]]
    assert len(set(names)) == len(names)
    assert jump("Learned (system)") == ("Learned", True, mine)
    assert jump("Oracle (system)") == ("Oracle", True, mine)
    assert jump("Oracle")[0] in NOISE
    assert jump("Equal votes") == (None, False, mine)
    assert jump("Equal votes", True) == (None, True, mine | {"metric": "mela", "threshold": 0})
    client.ask("Compare", "undoJump")
    assert client.merged()["menu"]["settings"] == mine
    assert jump("Learned") == (None, True, mine | {"method": "learned", "threshold": 0})
    assert jump("a") == ("a", True, mine)
    mine = client.choose(settings={"metric": "mela", "threshold": 0})["menu"]["settings"]
    assert jump("Equal votes, tuned")[2]["threshold"] != 0
    assert jump("Equal votes") == (None, True, mine)
