import pytest

from fusedb.errors import FusedbError

TERMS = ("C#", "2,4-D", "Gödel")


@pytest.mark.parametrize(
    ("name", "data", "options"),
    [
        ("a.txt", "C#\n2,4-D\nGödel", {}),
        ("list", "\ufeffC# \r\n\r\n2,4-D\t\r\nGo\u0308del\r\nC#\r\n", {}),
        ("a.txt", "C#\n2,4-D\nGödel".encode("utf-16"), {}),
        ("a.txt", "C#\n2,4-D\nGödel".encode("cp1252"), {"encoding": "cp1252"}),
        ("a.md", "- C#\n- 2,4-D\n- Gödel\n", {}),
        ("a.txt", "1. C#\n2. 2,4-D\n3) Gödel\n", {}),
        ("a.txt", "Our list:\n\n•\tC#\n•\t2,4-D\n\uf0b7\tGödel\n", {}),
        ("a.csv", 'C#\n"2,4-D"\nGödel\n', {}),
        ("a.csv", 'term\nC#\n"2,4-D"\nGödel\n', {}),
        ("a.csv", 'Skill\nC#\n"2,4-D"\nGödel\n', {}),
        ("a.csv", 'term\n"C#"\n2,4-D\nGödel\n', {}),
        ("a.csv", 'Our list\nterm\nC#\n"2,4-D"\nGödel\n', {"column": "term"}),
        ("a.CSV", "Terms;;\n;;\nid; Term ;note\n1;C#;\n2;2,4-D;x\n3\n4;Gödel;y\n", {}),
        ("a.txt", "id\tskill name\n1\tC#\n2\t2,4-D\n3\tGödel\n", {"column": "Skill_Name"}),
        ("a.md", "# Ours\n\n## Code\n- [x] C#\nOthers:\n- [ ] 2,4-D\n\nPeople\n1000. Gödel\n", {}),
        ("a.txt", "- C#\n2,4-D\n- Gödel\n", {}),
        ("a.txt", "# saved on Monday\nC#\n2,4-D\nGödel\n", {}),
        ("a.txt", '"C#",\n"2,4-D",\n"Gödel"\n', {}),
        ("a.csv", '```csv\nterm,note\nC#,x\n"2,4-D",y\nGödel,z\n```\n', {}),
        ("a.csv", "# Source: us\nSkill\nC#\n2,4-D\nGödel\n", {}),
        ("a.csv", 'Our list\nid,Skill\n1,C#\n2,"2,4-D"\n3,Gödel\n', {}),
        ("a.csv", 'term,decision\nC#,seed\n"2,4-D",accepted\nGödel\npear,rejected\nC#s,excluded\n', {}),
        ("a.csv", 'set,term\na,C#\nb,pear\na,"2,4-D"\na,Gödel\n', {}),
    ],
)
def test_a_list_as_people_save_it(sets, tmp_path, name, data, options):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    assert sets.import_file("a", tmp_path / name, **options).terms == TERMS


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b" \n", "holds no terms"),
        ("a.csv", b"", "holds no terms"),
        ("a.txt", b"G\xf6del\n", "--encoding"),
        ("a.txt", b"pear\t3\n", "line 1, has several columns"),
        ("a.txt", b"term,score\npear,1\n", "header of a table"),
        ("a.txt", b"pear, plum, fig\n", "on one line"),
        ("a.csv", b"Our list\nterm\npear\n", "below other rows"),
        ("a.json", b'["pear"]', "not a plain list"),
        ("a.csv", b"id,tool\n1,C#\n", '--column, from "id", "tool"'),
        ("a.csv", b"name,skill\nAda,C#\n", '"name" and "skill"; choose one'),
        ("a.csv", b"Our list\nSkill\nC#\n", "below other rows"),
        ("a.csv", b"term,count\npear,2\nTotal,2\n", "if that is a sum"),
        ("a.csv", b"term,note\n2,4-D,weeds\npear,x\n", "more cells than the header"),
        ("a.csv", b"term,term\npear,plum\n", "two columns"),
        ("a.csv", b"set,term\nb,pear\nc,plum\n", 'holds the sets "b", "c"'),
    ],
)
def test_a_doubtful_file_names_the_cause_and_saves_nothing(sets, tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(FusedbError, match=message):
        sets.import_file("a", tmp_path / name)
    assert sets.names() == ()
