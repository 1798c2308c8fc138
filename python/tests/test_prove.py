import dataclasses
import pickle
import shutil
import subprocess

import pytest

import grundy

HAND_OVER = grundy.Rules("g(a,b) -> g(a-2*k,b+k) | g(a+k,b-2*k) for k in 1..max(a,b)")


def test_a_law_is_proved_refuted_or_unknown():
    proved = grundy.prove(HAND_OVER, losing="abs(a-b) <= 1")
    assert proved
    assert (proved.status, proved.kind, proved.names) == ("proved", "losing", ("a", "b"))
    assert (proved.counterexample, proved.certificate, proved.stop) == (None, None, None)

    refuted = grundy.prove("bash:3", nimber="n % 4 + (n == 10**15)")
    assert not refuted
    assert refuted.counterexample == grundy.Position("bash:3", 10**15)
    assert (refuted.status, refuted.claimed, refuted.actual) == ("refuted", 1, 0)

    unknown = grundy.prove(grundy.Rules("h(n) -> h(n+1)"))
    assert not unknown
    assert unknown.status == "unknown"
    assert "no rank" in unknown.stop.reason


def test_an_answer_is_plain_data():
    rules = grundy.Rules("K = 1; h(n) -> h(n-k) for k in 1..K", {"K": range(1, 7)})
    answer = grundy.prove(rules, losing="n % min(K+1, 5) == 0")
    fields = dataclasses.asdict(answer)
    assert (fields["status"], fields["constants"]) == ("refuted", {"K": 5})
    found = grundy.prove("subtract:1,3,4", misere=True)
    assert pickle.loads(pickle.dumps(found)) == found
    assert found.game == "misere subtract:1,3,4"


@pytest.mark.parametrize("game", ["wythoff", HAND_OVER])
def test_printed_code_agrees_with_the_game(game):
    answer = grundy.prove(game, outcomes=True)
    printed = {}
    exec(answer.render("python"), printed)
    assert grundy.check(game, to=60, losing=printed["losing"]).holds
    assert "losing(" in answer.render("cpp")


@pytest.mark.skipif(not shutil.which("z3"), reason="z3 is missing")
def test_z3_accepts_the_certificate():
    script = grundy.prove(HAND_OVER, outcomes=True, certificate=True).certificate
    said = subprocess.run(["z3", "-in"], input=script, text=True, capture_output=True, check=True)
    assert set(said.stdout.split()) == {"unsat"}


def test_a_function_is_no_law_to_prove():
    with pytest.raises(grundy.InputError, match="as a formula"):
        grundy.prove("nim", nimber=lambda n: n)
    with pytest.raises(grundy.InputError, match="as a formula"):
        grundy.prove("nim", where=lambda n: n > 0)


def test_other_questions_use_a_law():
    answer = grundy.solve("g", 3 * 10**30, 0, rules=HAND_OVER)
    assert [str(move.to) for move in answer.moves] == [f"g {10**30} {10**30}"]
    counted = grundy.count(HAND_OVER, to=10**18)
    assert counted.losing == 3 * 10**18 + 1
    assert counted.method == answer.method
    assert grundy.count(HAND_OVER, to=10).method is None
