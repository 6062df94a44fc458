"""A team's export gives a system for each annotator, and results go back into their tools."""

import json
import zipfile
from pathlib import Path

import pytest

import corefviz
from corefviz.api.sources import load_voters
from corefviz.cli.main import main
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.prose import document_from_text
from corefviz.model import Corpus
from tests.app.client import Client
from tests.formats.shapes import Typed, doccano, prodigy, uima

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")

BARE = document_from_text("kiln.txt", "🔥 The baker sold her kiln.\nIt [cracked], so she left.")
BAKER, HER, KILN, IT, SHE = (1, 2), (4, 4), (4, 5), (7, 7), (13, 13)
ANN = BARE.with_entities([[BAKER, HER, SHE], [KILN, IT]])
BEN = BARE.with_entities([[BAKER, HER], [KILN, IT], [SHE]])
OTHER = document_from_text("oven.txt", "An oven burns. It is hot.").with_entities(
    [[(0, 1), (4, 4)]]
)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(path, document, format_name="webanno"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    if format_name == "uima":
        with zipfile.ZipFile(f"{path}.zip", "w") as archive:
            archive.writestr(f"{Path(path).name}.xmi", uima(Typed.of(document))[0])
            archive.writestr("TypeSystem.xml", "<typeSystemDescription/>")
    else:
        corefviz.write(Corpus("c", [document]), f"{path}.x", format=format_name)


def make_project(format_name="webanno"):
    put("p/annotation/kiln.txt/ann", ANN, format_name)
    put("p/annotation/kiln.txt/gold", BEN, format_name)
    put("p/annotation/kiln.txt/INITIAL_CAS", BARE, format_name)
    put("p/annotation/oven.txt/ann", OTHER, format_name)
    put("p/annotation/oven.txt/cy", OTHER, format_name)
    put("p/curation/kiln.txt/CURATION_USER", ANN, format_name)
    Path("p/source").mkdir()
    Path("p/source/kiln.txt").write_text(BARE.raw.text)
    Path("p/exportedproject.json").write_text("{}")
    return "p"


def zipped(folder):
    with zipfile.ZipFile(f"{folder}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in Path(folder).rglob("*"):
            archive.write(path, path.relative_to(folder))
    return f"{folder}.zip"


def work_in(source):
    alignment = load_voters(source)
    names = [*alignment.system_names, *(["key"] if alignment.key else [])]
    return {
        name: [document.entities for document in corpus]
        for name, corpus in zip(names, alignment.corpora, strict=True)
    }


TEAM = {
    "ann": [ANN.entities, OTHER.entities],
    "cy": [OTHER.entities],
    "gold": [BEN.entities],
    "key": [ANN.entities],
}


@pytest.mark.parametrize("pack", [str, zipped])
@pytest.mark.parametrize("format_name", ["webanno", "uima", "conll"])
def test_a_project_gives_each_annotator_and_its_curated_version_as_the_key(format_name, pack):
    source = pack(make_project(format_name))
    assert work_in(source) == TEAM
    assert corefviz.read(f"{source}#gold")["kiln.txt"].entities == BEN.entities
    assert corefviz.score(source, source).loc[("gold", "muc"), "precision"] == 1
    with pytest.raises(corefviz.CorefError, match=f"ann, curation, cy and gold; .* {source}#ann"):
        corefviz.read(source)


def test_the_data_tab_takes_an_uploaded_project():
    content = Path(zipped(make_project())).read_bytes()
    client = Client(corefviz.dashboard())
    items = [{"name": "p.zip", "kind": "file", "files": [["p.zip", len(content)]]}]
    client.ask(
        "Data", "receive", topic=client.ask("Data", "beginUpload", items=items), chunk=content
    )
    client.screen("Data", lambda screen: screen["canMerge"])
    inputs = client.shell.workspace.inputs
    assert ([each.name for each in inputs.systems], inputs.key.name) == ([*TEAM][:3], "curation")


def test_a_damaged_file_is_named_with_its_line_and_the_rest_is_read():
    file = Path(make_project(), "annotation/oven.txt/ann.x")
    file.write_text(file.read_text().replace("1-2\t", "?\t"))
    with pytest.warns(corefviz.CorefWarning, match=r"oven.txt/ann.x, line 7: a row .* left out"):
        corefviz.merge("p")
    assert work_in("p") == TEAM | {"ann": [ANN.entities]}


def test_a_document_that_someone_only_opened_is_no_disagreement():
    put(f"{make_project()}/annotation/kiln.txt/cy", BARE)
    assert work_in("p") == TEAM
    states = [{"name": "kiln.txt", "user": "cy", "state": "FINISHED"}]
    Path("p/exportedproject.json").write_text(json.dumps({"annotation_documents": states}))
    assert work_in("p")["cy"] == [(), OTHER.entities]


def test_a_zip_is_read_within_limits_and_nothing_is_unpacked(monkeypatch, tmp_path):
    for name, content, cause in (
        ("../out.txt", "[Al]", "leads outside this zip"),
        ("a.txt", " " * 10**7, "200 times its size"),
    ):
        with zipfile.ZipFile("bad.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, content)
        with pytest.raises(corefviz.CorefError, match=cause):
            corefviz.read("bad.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["bad.zip"]
    monkeypatch.setattr(limits, "MOST_ZIPPED_FILES", 3)
    with pytest.raises(corefviz.CorefError, match="limit of 3 files"):
        corefviz.merge(zipped(make_project()))


def test_prodigys_sessions_are_annotators_and_the_last_answer_counts():
    answers = [(BEN, "ann"), (BEN, "ben"), (ANN, "ann")]
    Path("db.jsonl").write_text("\n".join(prodigy(Typed.of(d), who)[0] for d, who in answers))
    assert work_in("db.jsonl") == {"ann": [ANN.entities], "ben": [BEN.entities]}


def test_of_joined_prodigy_exports_the_newer_answer_counts():
    answers = [json.loads(prodigy(Typed.of(each), "ann")[0]) for each in (ANN, BEN)]
    lines = (json.dumps(own | {"_timestamp": t}) for own, t in zip(answers, (20, 10), strict=True))
    Path("db.jsonl").write_text("\n".join(lines))
    assert corefviz.read("db.jsonl").documents[0].entities == ANN.entities


def test_a_starred_annotation_is_the_key_and_still_its_annotators():
    works = []
    for person, document in enumerate((ANN, BEN), 1):
        corefviz.write(Corpus("c", [document]), "tasks.json", format="label-studio")
        [task] = json.loads(Path("tasks.json").read_text())
        works.append(task["annotations"][0] | {"completed_by": person, "ground_truth": person == 1})
    Path("tasks.json").write_text(json.dumps([task | {"annotations": works}]))
    assert list(work_in("tasks.json").values()) == [[own.entities] for own in (ANN, BEN, ANN)]


def test_a_chains_link_that_is_labelled_as_bridging_is_no_coreference():
    corefviz.write(Corpus("c", [OTHER]), "oven.tsv")
    Path("oven.tsv").write_text(Path("oven.tsv").read_text().replace("*->1-1", "bridging->1-1"))
    with pytest.warns(corefviz.CorefWarning, match="bridging"):
        assert corefviz.read("oven.tsv").documents[0].entities == (((0, 1),), ((4, 4),))


@pytest.mark.parametrize("format_name", ["doccano", "webanno", "brat", "jsonlines"])
def test_a_folder_with_a_file_or_a_folder_for_each_annotator_stands_for_them_all(format_name):
    Path("team").mkdir()
    for name, own in (("ann", ANN), ("ben", BEN)):
        if format_name == "doccano":
            Path(f"team/{name}.jsonl").write_text(doccano(Typed.of(own))[0])
        else:
            ending = "/" if format_name == "brat" else ".x"
            corefviz.write(Corpus("c", [own]), f"team/{name}{ending}", format=format_name)
    assert (
        work_in("team") == work_in(zipped("team")) == {"ann": [ANN.entities], "ben": [BEN.entities]}
    )


def test_a_stray_copy_does_not_turn_a_system_into_a_team():
    for name, own in (("kiln", ANN), ("kiln copy", ANN), ("oven", OTHER)):
        put(f"system/{name}", own, "conll")
    with pytest.raises(corefviz.CorefError, match=r"a document named kiln\.txt is in .* too"):
        corefviz.merge("system")


def test_convert_writes_a_folder_for_each_annotator():
    Path(make_project(), "annotation/kiln.txt/gold.x").rename("p/annotation/kiln.txt/ben.x")
    assert main(["convert", "p", "-o", "out/", "--format", "conllu"]) == 0
    for name, entities in work_in("p").items():
        assert [document.entities for document in corefviz.read(f"out/{name}")] == entities


def test_another_reader_finds_our_webanno_chains():
    from web_anno_tsv import open_web_anno_tsv

    flat = BARE.with_entities([[BAKER, SHE], [KILN, IT]]).with_names({BAKER: "Ann", IT: "kiln"})
    corefviz.write(Corpus("c", [flat]), "kiln.tsv")
    with open_web_anno_tsv("kiln.tsv") as sentences:
        found = [(each.label, each.text) for own in sentences for each in own.annotations]
    assert found == [("Ann", "The baker"), ("kiln", "her kiln"), ("kiln", "It"), ("Ann", "she")]


def test_label_studios_own_tools_read_our_json():
    from label_studio_converter import Converter
    from label_studio_tools.core.label_config import parse_config

    corefviz.write(Corpus("c", [ANN, OTHER]), "tasks.json", format="label-studio")
    config = """<View><Text name="text" value="$text"/>
        <Labels name="label" toName="text"><Label value="Mention"/></Labels></View>"""
    Converter(parse_config(config), ".").convert_to_json_min("tasks.json", "min", is_dir=False)
    first, second = json.loads(Path("min/result.json").read_text())
    found = sorted(first["text"][each["start"] : each["end"]] for each in first["label"])
    assert found == sorted(map(ANN.text, ANN.mentions))
    assert (second["name"], len(second["label"])) == ("oven.txt", 2)
