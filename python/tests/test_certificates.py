import pytest

import landgrab
from helpers import run


def test_the_command_and_python_check_each_others_proofs(starter, tmp_path):
    ours, theirs = tmp_path / "ours.proof", tmp_path / "theirs.proof"
    assert landgrab.certify(starter, ours).winner == "us"
    assert "The certificate holds" in run("verify", "--example", "starter", ours).stdout
    run("solve", "--example", "starter", "--proof", theirs)
    assert [landgrab.verify(starter, proof).winner for proof in (theirs, theirs.read_bytes())] == ["us", "us"]


@pytest.mark.parametrize(
    ("question", "ends"),
    [("value", ("lower", "upper")), ("budget", ("lower", "upper")), ("advice", ("floor", "ceiling"))],
)
def test_a_range_is_certified(question, ends, starter, tmp_path):
    found = landgrab.certify(starter, tmp_path / "p", question=question)
    checked = landgrab.verify(starter, tmp_path / "p")
    assert [checked.lower, checked.upper] == [getattr(found, end) for end in ends]


def test_a_false_or_damaged_proof_raises(starter, tmp_path):
    landgrab.certify(starter, tmp_path / "p")
    with pytest.raises(landgrab.RejectedError):
        landgrab.verify(starter.replace(cash=0), tmp_path / "p")
    with pytest.raises(landgrab.CertificateError) as caught:
        landgrab.verify(starter, (tmp_path / "p").read_bytes()[:-3])
    assert not isinstance(caught.value, landgrab.RejectedError)
    with pytest.raises(landgrab.FileError, match="missing"):
        landgrab.verify(starter, tmp_path / "missing")


def test_without_a_proof_the_old_file_stays(tmp_path):
    (tmp_path / "p").write_text("old")
    with pytest.raises(landgrab.CertificateError, match="time_limit"):
        landgrab.certify(landgrab.example("madrid"), tmp_path / "p", node_limit=1, threads=1)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("p", "old")]


def test_a_bad_path_is_refused_before_the_search(endless, tmp_path):
    for path in tmp_path, tmp_path / "missing/p":
        with pytest.raises(landgrab.FileError, match="cannot write"):
            landgrab.certify(endless, path, question="value", time_limit=None)
