import re
import shutil
from dataclasses import fields
from typing import get_args

from support import FIXTURES, REPOSITORY, SHUFFLE

from hipport.project.settings import Settings
from hipport.report.reference import reference
from hipport.rules.keys import keys_of
from hipport.rules.kinds import Terms
from hipport.rules.matchers import Gate, LintMatcher, RewriteMatcher
from hipport.rules.ruleset import builtin_rules
from hipport.rules.where import Where

HEADING = re.compile(r"(?m)^#+ (.*)")


def code_blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (REPOSITORY / page).read_text())


def test_the_rule_reference_is_up_to_date():
    assert (REPOSITORY / "docs/rules.md").read_text() == reference(builtin_rules()), (
        "run scripts/rule-reference"
    )


def test_the_readme_shows_what_the_demo_does(project):
    before, after = code_blocks("README.md", "cpp")
    shutil.copytree(FIXTURES / "softmax", project.root, dirs_exist_ok=True)
    assert before in project.read("include/warp.cuh")
    project.run("convert")
    assert after in project.read("include/warp.cuh")


def test_the_api_example_runs(project, capsys):
    project.write({"src/a.cu": SHUFFLE})
    exec(code_blocks("docs/porting.md", "python")[0])
    assert "-DUSE_ROCM" in capsys.readouterr().out
    assert list(project.snapshot()) == ["src/a.cu"]


def test_the_examples_of_rules_pass(project):
    blocks = code_blocks("docs/writing-rules.md", "yaml")
    project.write({"own.yaml": "---\n".join(blocks)})
    said = project.run("test", "own.yaml").stdout
    assert re.fullmatch(rf"{len(blocks)} rules, [1-9]\d examples, 0 failed\n", said)


def test_every_matcher_has_an_example_and_every_key_is_described():
    page = (REPOSITORY / "docs/writing-rules.md").read_text()
    matchers = get_args(RewriteMatcher | LintMatcher)
    shown = re.findall(r"(?m)^([\w-]+):", "".join(code_blocks("docs/writing-rules.md", "yaml")))
    # The others are shown with the built-in rule that uses them.
    for key, rule_id in re.findall(r"(?m)^\| `([\w-]+): .*?` \| `([a-z-]+)` \| It ", page):
        assert keys_of(type(builtin_rules().by_id[rule_id].matcher))[0].name == key
        shown.append(key)
    assert [keys_of(each)[0].name for each in matchers if keys_of(each)[0].name not in shown] == []
    keys = {key.name for record in (*matchers, Gate, Where, Terms) for key in keys_of(record)} - {"captures"}
    assert [key for key in keys if not re.search(rf"`{key}[`:]", page)] == []


def test_the_settings_for_checking_are_valid(project):
    project.write({"hipport.toml": code_blocks("docs/checking.md", "toml")[0], "a.h": ""})
    assert "Checked 1 file" in project.run("check").stderr


def test_every_hazard_is_listed():
    page = (REPOSITORY / "docs/checking.md").read_text()
    hazards = [rule.id for rule in builtin_rules().lints if "hazards" in rule.file.rsplit("rules", 1)[1]]
    assert len(hazards) > 20
    assert [each for each in hazards if f"`{each}`" not in page] == []


def test_every_setting_is_described():
    described = re.findall(r"(?m)^\| `([\w-]+)` \|", (REPOSITORY / "docs/settings.md").read_text())
    assert described == [each.name.replace("_", "-") for each in fields(Settings)]


def test_the_readme_lists_every_page():
    table = (REPOSITORY / "README.md").read_text().partition("## Pages")[2]
    assert [page.name for page in REPOSITORY.glob("docs/*.md") if f"(docs/{page.name})" not in table] == []


def test_links_between_pages_lead_somewhere():
    pages = {page: page.read_text() for page in [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]}
    anchors = {
        page: {re.sub(r"[^\w -]", "", head.lower()).replace(" ", "-") for head in HEADING.findall(text)}
        for page, text in pages.items()
    }
    broken = [
        f"{page.name}: {name}#{anchor}"
        for page, text in pages.items()
        for name, anchor in re.findall(r"\]\(([\w/.-]+\.md|(?=#))#?([\w-]*)\)", text)
        if (target := (page.parent / name).resolve() if name else page) not in pages
        or (anchor and anchor not in anchors[target])
    ]
    assert broken == []
