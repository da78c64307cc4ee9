"""A knockout in the terminal."""

from rich.cells import cell_len


def test_the_bracket_stays_aligned_with_long_and_wide_names(rps):
    names = [f"cs101_homework3_final_submission_of_student{number}" for number in range(3)] + ["山田太郎" * 6, "al"]
    for name in names:
        rps.bot(f"class/{name}.py", "return 'R'")
    shown = rps("tournament", "class", "--format", "knockout", "--rounds", 5, "--matches", 1, "--jobs", 1).stdout
    lines = [line for line in shown.partition("Bracket")[2].partition("Seeds")[0].splitlines() if line.startswith(" ")]
    assert len(lines) == 3 + 2 * 4
    assert len({cell_len(line.partition("─")[0]) for line in lines}) == 1
    assert sum(line.endswith("on seeding") for line in lines) == 4
    assert all(any(f"…student{number}" in line for line in lines) for number in range(3))
