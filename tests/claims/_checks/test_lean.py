import subprocess
import tempfile
from fractions import Fraction

import pytest
from claim_helpers import needs_lean

from exactrecall.claims import Claim, Effort, Outcome, Paper, lean, upto, verify
from exactrecall.claims._checks.lean_toolchain import LeanError

WITH_LEAN = Effort(lean=True)


SQUARES = """\
namespace Squares
def sumOfOdds : Nat → Nat
  | 0 => 0
  | n + 1 => sumOfOdds n + (2 * n + 1)
theorem sum_of_odds (n : Nat) : sumOfOdds n = n * n := by
  induction n <;> grind [sumOfOdds]
theorem unfinished (n : Nat) : sumOfOdds n = n := sorry
theorem uses_unfinished : sumOfOdds 2 = 2 := unfinished 2
axiom extra_axiom : False
theorem assumed : sumOfOdds 2 = 2 := extra_axiom.elim
theorem compiled : sumOfOdds 3 = 9 := by native_decide
theorem easy : sumOfOdds 0 = 0 := rfl
end Squares
"""


@pytest.fixture(scope="module")
def squares_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("a directory") / "My Squares.lean"
    file.write_text(SQUARES, encoding="utf-8")
    return file


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")


def make_sum_check(file, theorem="Squares.sum_of_odds"):
    @lean(file, theorem, general=True, n=upto(3, thorough=5))
    def check_in_lean(statement, n):
        """By induction."""
        return f"sumOfOdds {n}", statement(n)

    return check_in_lean


def compare_terms(file, theorem, *pairs):
    return lean(file, theorem)(lambda _: iter(pairs)).run(None, WITH_LEAN)


def compute_square(n):
    return n * n


def verify_check(check, **options):
    claim = Claim("odds", "Odd numbers sum to squares.", statement=compute_square, checks=[check])
    return verify(Paper("squares", [claim]), **options)["odds"]


def test_lean_is_skipped_without_flag(monkeypatch):
    monkeypatch.setenv("PATH", "")
    check = make_sum_check("Absent.lean")
    assert (check.method, check.name, check.argument) == ("lean", "check_in_lean", "By induction.")
    result = verify_check(check)
    assert result.skipped
    assert not result.general


def test_lean_flag_requires_executable(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match="`lean` on PATH"):
        verify_check(make_sum_check("Absent.lean"), lean=True)


def test_lean_is_not_general_by_default():
    assert not lean("A.lean", "a")(compute_square).general
    assert lean("A.lean", "a", general=True)(compute_square).general


@pytest.mark.parametrize(
    ("file", "theorem", "message"),
    [
        ("directory", "a", "file must be the path of a .lean file, not 'directory'"),
        (3, "a", "file must be .* not 3"),
        ("A.lean", "", "theorem must be"),
        ("A.lean", "a b", "theorem must be .* not 'a b'"),
        ("A.lean", None, "theorem must be .* not None"),
    ],
)
def test_lean_rejects_invalid_arguments(file, theorem, message):
    with pytest.raises(ValueError, match=message):
        lean(file, theorem)


@pytest.mark.parametrize("test_result", [True, (1, 1), ("a", 1, 1)])
def test_lean_requires_term_and_value_pair(test_result):
    with pytest.raises(TypeError, match="a Lean term and its value"):
        compare_terms("A.lean", "a", test_result)


def test_lean_reports_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no Lean file .*Absent\.lean"):
        make_sum_check(tmp_path / "Absent.lean").run(compute_square, WITH_LEAN)


@needs_lean
def test_lean_evidence_is_general_and_quotes_theorem(squares_file):
    result = verify_check(make_sum_check(squares_file), lean=True, thorough=True)
    assert (result.verdict, result.general) == ("holds", True)
    (evidence,) = result.evidence
    assert evidence.finding.cases == 6
    assert evidence.finding.detail.startswith("Lean 4.")
    assert evidence.finding.theorem == "Squares.sum_of_odds (n : Nat) : sumOfOdds n = n * n"
    assert evidence.finding.detail.endswith(
        " proves Squares.sum_of_odds; "
        "axioms: propext, Classical.choice, Quot.sound; definitions compared for n = 0..5"
    )


@pytest.mark.slow
@needs_lean
def test_lean_refutes_differing_definition(squares_file):
    finding = make_sum_check(squares_file).run(lambda n: n, WITH_LEAN)
    assert finding.outcome is Outcome.REFUTED
    assert finding.witness == {"n": "2", "term": "sumOfOdds 2", "Lean": "4", "Python": "2"}


@pytest.mark.slow
@needs_lean
def test_lean_reports_sorry_as_error(squares_file):
    result = verify_check(make_sum_check(squares_file, "Squares.uses_unfinished"), lean=True)
    assert (result.verdict, result.ok, result.general) == ("open", False, False)
    assert result.evidence[0].finding.outcome is Outcome.ERROR
    assert "Squares.uses_unfinished depends on `sorry`" in result.evidence[0].finding.detail


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize(
    ("theorem", "message"),
    [
        ("assumed", "depends on extra axioms: extra_axiom$"),
        ("extra_axiom", "depends on extra axioms: extra_axiom$"),
        ("compiled", "depends on extra axioms: .*native_decide"),
        ("absent", "^Unknown .*Squares.absent"),
        ("sumOfOdds", "not a proposition"),
    ],
)
def test_lean_proof_error_precedes_definition_mismatch(squares_file, theorem, message):
    with pytest.raises(LeanError, match=message):
        make_sum_check(squares_file, f"Squares.{theorem}").run(lambda n: -1, WITH_LEAN)


@pytest.mark.slow
@needs_lean
def test_lean_parses_exact_values(squares_file):
    finding = compare_terms(
        squares_file,
        "Squares.easy",
        ("(-2 / 6 : Rat)", Fraction(-1, 3)),
        ("[#[true], #[], #[false]]", [[True], [], [False]]),
        ("((1, -2) : Nat × Int)", (1, -2)),  # noqa: RUF001
        ("(7 ^ 250) ^ 30", 7**7500),
        ("List.range\n500", range(500)),
    )
    assert finding.outcome is Outcome.SUPPORTED
    assert finding.detail.endswith("proves Squares.easy; axioms: none")


@pytest.mark.slow
@needs_lean
def test_lean_rejects_inexact_value(squares_file):
    with pytest.raises(LeanError, match=r"0\.5 must be an exact number"):
        compare_terms(squares_file, "Squares.easy", ("0.5", Fraction(1, 2)))


@pytest.mark.slow
@needs_lean
def test_lean_is_inconclusive_without_comparison(squares_file):
    assert compare_terms(squares_file, "Squares.easy").outcome is Outcome.INCONCLUSIVE


@needs_lean
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("theorem fine : True := trivial\ntheorem bad : 1 = 2 := rfl", r"^A\.lean:2: "),
        ("import Absent", "status 1: unknown module prefix 'Absent'"),
    ],
)
def test_lean_reports_compilation_error(tmp_path, text, message):
    write_files(tmp_path, {"A.lean": text})
    with pytest.raises(LeanError, match=message):
        compare_terms(tmp_path / "A.lean", "fine", ("1", 1))


@pytest.mark.slow
@needs_lean
def test_toolchain_caches_compilation_and_leaves_project_unchanged(tmp_path, monkeypatch):
    project, temporary_directory = tmp_path / "project", tmp_path / "scratch"
    toolchain = "leanprover/lean4:v4.33.0"
    files = {
        "lean-toolchain": toolchain,
        "Book/Base.lean": "module\n@[expose] public def base := 2",
        "Book/Top.lean": "/- import Absent -/ import Book.Base\ntheorem two : base = 2 := rfl",
        "Book/Unused.lean": "not Lean at all",
    }
    write_files(project, files)
    before = sorted(project.rglob("*"))
    temporary_directory.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary_directory))
    compiled, run = [], subprocess.run

    def record_compilation(command, **options):
        assert options["cwd"] == project
        if "-o" in command:
            compiled.append(command[-1])
        return run(command, **options)

    monkeypatch.setattr(subprocess, "run", record_compilation)
    for _ in range(2):
        assert compare_terms(project / "Book/Top.lean", "two", ("base", 2)).outcome == "supported"
    assert compiled == ["Book/Base.lean", "Book/Top.lean"]

    write_files(project, {"Book/Base.lean": "def base := 3"})
    with pytest.raises(LeanError, match=r"Top\.lean:2"):
        compare_terms(project / "Book/Top.lean", "two", ("base", 3))
    assert sorted(project.rglob("*")) == before
    assert not list(temporary_directory.iterdir())


@pytest.mark.slow
@needs_lean
def test_toolchain_uses_precompiled_library(tmp_path, monkeypatch):
    library = tmp_path / ".lake" / "library"
    write_files(library, {"Library.lean": "def five := 5"})
    subprocess.run(["lean", "Library.lean", "-o", "Library.olean"], cwd=library, check=True)
    write_files(library, {"Library.lean": "would not compile"})
    write_files(tmp_path, {"A.lean": "import Library\ntheorem a : five = 5 := rfl"})
    monkeypatch.setenv("LEAN_PATH", str(library))
    monkeypatch.setenv("LEAN_SRC_PATH", str(library))
    assert compare_terms(tmp_path / "A.lean", "a", ("five", 5)).outcome is Outcome.SUPPORTED


@pytest.mark.parametrize(
    "declaration",
    [
        "@[implemented_by fast] def slow (n : Nat) := n",
        "def slow (n : Nat) := n\nattribute [inline, implemented_by fast] slow",
        '@[extern "c_slow"] def slow (n : Nat) := n',
    ],
)
@needs_lean
def test_lean_rejects_replaced_implementation(tmp_path, declaration):
    source = f"def fast (n : Nat) := n + 1\n{declaration}\ntheorem t : slow 1 = 1 := rfl"
    write_files(tmp_path, {"Replaced.lean": source})
    with pytest.raises(LeanError, match="remove the attribute"):
        compare_terms(tmp_path / "Replaced.lean", "t", ("slow 1", 2))


@pytest.mark.slow
@needs_lean
def test_lean_ignores_attribute_in_comment(tmp_path):
    write_files(tmp_path, {"Plain.lean": "-- no @[implemented_by f]\ntheorem t : 1 = 1 := rfl"})
    assert compare_terms(tmp_path / "Plain.lean", "t", ("1 + 1", 2)).outcome == "supported"
