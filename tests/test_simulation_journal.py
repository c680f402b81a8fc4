from hipport.simulator.journal import read_journal


def test_a_race_that_several_programs_find_is_one_warning(tmp_path):
    race = "a.cu:{}:3: warning shared-race this write races with the read at a.cu:9:5 by thread ({},0,0)"
    found = [race.format(7, 0), race.format(7, 33), race.format(8, 0)]
    (tmp_path / "journal").write_text("".join(f"warning {each}\n" for each in found))
    assert read_journal(tmp_path / "journal").warnings == [found[0], found[2]]
