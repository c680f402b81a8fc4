"""Turns YAML documents into rules."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

from hipport.model import HipportError, Severity
from hipport.rules.fields import Fields, read_documents
from hipport.rules.keys import Header, Name, QualifiedName, RuleId
from hipport.rules.kinds import (
    Alias,
    Change,
    Derivation,
    Example,
    FixScope,
    Layer,
    Lint,
    Rewrite,
    Row,
    Rule,
    Shim,
    Terms,
    Version,
    Vocabulary,
)
from hipport.rules.matcher_loader import (
    IDLE_KEYS,
    leading_key,
    placeholders_of,
    read_matchers,
    read_where,
    unfilled,
    upgrade_rewrite,
)
from hipport.rules.matchers import (
    Conditions,
    Diagnostic,
    LintMatcher,
    Replacing,
    RewriteMatcher,
    SpacedBrackets,
)
from hipport.rules.name_tables import equivalent, listed_lines, parse_table
from hipport.rules.records import read_record
from hipport.rules.where import Audience

_ID, _NAME, _QUALIFIED_NAME, _HEADER = (
    re.compile(get_args(each)[1]) for each in (RuleId, Name, QualifiedName, Header)
)
_HEADER_OR_NONE = re.compile(f"({_HEADER.pattern})?")
_NEUTRAL_INSERTIONS = ("template", "typename", "this->")
_FLAG = re.compile(r"-[\w=+.,-]+", re.ASCII)
_COMPILER = re.compile("nvcc|hipcc")


def rule_files(path: Path) -> list[Path]:
    """A file itself, or the YAML files below a folder."""
    if not path.exists():
        raise HipportError(f"{path}: no such rule file or folder")
    path = path.resolve()
    return (
        sorted(f for f in path.rglob("*") if f.suffix.lower() in (".yaml", ".yml"))
        if path.is_dir()
        else [path]
    )


def read_rules(files: Iterable[Path]) -> Iterator[Rule]:
    return (read_rule(fields) for file in files for fields in read_documents(file))


def read_rule(fields: Fields) -> Rule:
    if not _ID.fullmatch(fields.required("id")):
        fields.fail("id", "`id` must be lower-case words joined by hyphens")
    readers = {"alias": _alias, "shim": _shim, "rewrite": _rewrite, "lint": _lint, "vocabulary": _vocabulary}
    if fields.required("kind") not in readers:
        fields.fail("kind", f"`kind` must be one of: {', '.join(readers)}")
    examples = fields.section("examples")
    common = {
        "id": fields.required("id"),
        "file": str(fields.file),
        "line": fields.line,
        "summary": " ".join(fields.required("summary").split()),
        "reason": " ".join(fields.required("reason").split()),
        "matching": _examples(examples, "match"),
        "ignored": _examples(examples, "ignore"),
        "fills_gap": fields.flag("fills-gap"),
        "warp_model": fields.flag("warp-model"),
    }
    examples.finish()
    rule: Rule = readers[fields.required("kind")](fields, common)
    fields.finish()
    return rule


def _examples(examples: Fields, key: str) -> tuple[Example, ...]:
    found = []
    for fields in examples.sections(key, shorthand="code"):
        compilers = fields.texts("compilers", _COMPILER) if "compilers" in fields else ("nvcc", "hipcc")
        code, becomes = fields.required("code") + "\n", fields.text("becomes").strip()
        found.append(Example(code, fields.line, becomes, compilers, fields.flag("alone")))
        fields.finish()
    return tuple(found)


def _alias(fields: Fields, common: dict[str, Any]) -> Alias:
    curated = fields.table("names", _NAME, _QUALIFIED_NAME)
    derived, table = _derivation(fields.section("derived")) if "derived" in fields else (None, {})
    if not curated and not derived:
        fields.fail("names", "`names` is missing")
    members = {path: table.pop(path) for path in list(table) if "." in path}
    names = {name: equivalent(row) for name, row in table.items() if row} | curated
    return Alias(
        **common,
        names=names,
        layer=fields.choice("layer", Layer.C),
        derived=derived,
        curated=frozenset(curated),
        missing=frozenset(table.keys() - names.keys()),
        changes={
            name: row
            for name, row in table.items()
            if isinstance(row, Change) and equivalent(row) == names[name]
        },
        members=members,
    )


def _derivation(fields: Fields) -> tuple[Derivation, dict[str, Row]]:
    try:
        table = parse_table(_neighbouring_file(fields, "table"))
    except ValueError as error:
        fields.fail("table", f"`{error}` in {fields.text('table')} is not a name and its HIP equivalent")
    prefixes = fields.table("prefixes", _NAME, re.compile(r"\w+( \w+)*"))
    derivation = Derivation(
        table=fields.file.parent / fields.text("table"),
        cuda_headers=fields.texts("cuda-headers", _HEADER),
        hip_headers=fields.texts("hip-headers", _HEADER),
        defines=fields.texts("defines"),
        prefixes={old: tuple(new.split()) for old, new in prefixes.items()},
        statuses=fields.table("statuses", _NAME, _NAME),
        no_twin=frozenset(fields.texts("no-twin", _NAME)),
        cuda_switches=fields.texts("cuda-switches"),
        separate_headers=fields.texts("separate-headers", _HEADER),
        declared_in=fields.texts("declared-in", _HEADER),
        private=frozenset(fields.texts("private", _NAME)),
        stubs=fields.table("stubs", _HEADER, None),
    )
    fields.finish()
    if not (derivation.cuda_headers and derivation.hip_headers and prefixes):
        fields.fail("table", "a derived table needs `cuda-headers`, `hip-headers` and `prefixes`")
    return derivation, table


def _shim(fields: Fields, common: dict[str, Any]) -> Shim:
    versions = fields.section("hip")
    shim = Shim(
        **common,
        code=_shim_code(fields).strip(),
        layer=fields.choice("layer", Layer.HIP),
        provides=fields.texts("provides", _QUALIFIED_NAME),
        needs=fields.texts("needs", _ID),
        when_declared=fields.texts("when-declared", _NAME),
        headers=fields.table("headers", _HEADER, _HEADER_OR_NONE),
        replaces_bundled=fields.flag("replaces-bundled"),
        wraps=fields.flag("wraps"),
        optional=fields.flag("optional"),
        into=fields.text("into"),
        device_code=fields.flag("device-code"),
        before_hip=fields.flag("before-hip"),
        hip_from=_version(versions, "from"),
        hip_below=_version(versions, "below"),
        fix=fields.choice("fix", FixScope.ALL_PORTS) if "fix" in fields else None,
        triggers=fields.texts("triggers", _QUALIFIED_NAME),
        only_with=fields.texts("only-with", _NAME),
        not_with=fields.texts("not-with", _QUALIFIED_NAME),
        flags=fields.texts("flags", _FLAG),
        replaces=fields.texts("replaces", _ID),
    )
    versions.finish()
    if not (shim.code or shim.headers or shim.flags):
        fields.fail("kind", "a shim needs `code`, `file`, `headers` or `flags`")
    if shim.flags and not shim.fix:
        fields.fail("flags", "`flags` goes with `fix`")
    if shim.fix and shim.optional:
        fields.fail("fix", "give `fix` or `optional`, not both")
    return shim


def _shim_code(fields: Fields) -> str:
    if not fields.text("file"):
        return fields.text("code")
    if "code" in fields:
        fields.fail("file", "give `code` or `file`, not both")
    return _neighbouring_file(fields, "file")


def _neighbouring_file(fields: Fields, key: str) -> str:
    name = fields.required(key)
    try:
        return (fields.file.parent / name).read_text("utf-8-sig")
    except (OSError, ValueError) as error:
        fields.fail(key, f"cannot read {name}: {getattr(error, 'strerror', 'not UTF-8')}")


def _version(fields: Fields, key: str) -> Version | None:
    if not fields.text(key):
        return None
    match = re.fullmatch(r"(\d{1,3})\.(\d{1,3})", fields.text(key)) or fields.fail(
        key, "write a version as 7.1"
    )
    return int(match[1]), int(match[2])


def _vocabulary(fields: Fields, common: dict[str, Any]) -> Vocabulary:
    terms = read_record(Terms, fields)
    if not any(terms):
        fields.fail("kind", "a vocabulary needs `barriers`, `locks` or `qualifier-macros`")
    return Vocabulary(**common, terms=terms)


def _rewrite(fields: Fields, common: dict[str, Any]) -> Rewrite:
    upgrade_rewrite(fields)
    matchers: list[RewriteMatcher] = read_matchers(RewriteMatcher, fields)
    if len(matchers) != 1:
        fields.fail("kind", f"a rewrite needs exactly one of: {_leading_keys(RewriteMatcher)}")
    for key in IDLE_KEYS:
        fields.allow(key)
    rule = Rewrite(
        **common,
        matcher=matchers[0],
        replace=_replacement(fields) if isinstance(matchers[0], Replacing) else "",
        where=read_where(fields.section("where"), matchers),
        neutral=fields.flag("neutral"),
    )
    for key, problem in unfilled("replace", rule.replace, placeholders_of(rule.matcher)):
        fields.fail(key, problem)
    if rule.where.seen_by in (Audience.ROCM_ONLY, Audience.CUDA_ONLY):
        fields.fail("where", "a rewrite edits only code that both builds see")
    # The safety check has to take these on trust, so there are few of them.
    may_be_neutral = isinstance(rule.matcher, Conditions | SpacedBrackets) or (
        isinstance(rule.matcher, Diagnostic) and rule.replace in _NEUTRAL_INSERTIONS
    )
    if rule.neutral != may_be_neutral:
        insertions = ", ".join(_NEUTRAL_INSERTIONS)
        fields.fail(
            "neutral", f"`gate` and `brackets` rules, and those that insert {insertions}, say `neutral: true`"
        )
    return rule


def _replacement(fields: Fields) -> str:
    """It may be empty, to delete the code."""
    return fields.text("replace").strip() if "replace" in fields else fields.required("replace")


def _lint(fields: Fields, common: dict[str, Any]) -> Lint:
    matchers: list[LintMatcher] = read_matchers(LintMatcher, fields)
    if fields.flag("builtin") == bool(matchers):
        fields.fail("kind", f"a lint needs at least one of: {_leading_keys(LintMatcher)}")
    severity = fields.choice("severity", Severity.ERROR)
    fields.required("severity")
    inventory = fields.text("inventory")
    return Lint(
        **common,
        severity=severity,
        message=" ".join(fields.required("message").split()),
        help=" ".join(fields.required("help").split()),
        matchers=tuple(matchers),
        where=read_where(fields.section("where"), matchers),
        reported_as=fields.text("reported-as"),
        inventory=fields.file.parent / inventory if inventory else None,
        toolkit_headers=frozenset(listed_lines(_neighbouring_file(fields, "inventory")) if inventory else ()),
    )


def _leading_keys(union: Any) -> str:
    return ", ".join(map(leading_key, get_args(union)))
