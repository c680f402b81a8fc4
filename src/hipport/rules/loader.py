"""Turns YAML documents into rules."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hipport.model import HipportError, Severity
from hipport.rules.analysis_names import ANALYSES
from hipport.rules.fields import Fields, read_documents
from hipport.rules.kinds import (
    Alias,
    Audience,
    Change,
    Derivation,
    Example,
    Gate,
    Layer,
    Lint,
    Rewrite,
    Row,
    Rule,
    Shim,
    Version,
    Where,
)
from hipport.rules.name_tables import equivalent, listed_lines, parse_table
from hipport.rules.ptx_tables import read_ptx_table
from hipport.syntax.patterns import PLACEHOLDER, anchor_of, is_valid

_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_NAME = re.compile(r"[A-Za-z_]\w*")
_QUALIFIED_NAME = re.compile(r"[A-Za-z_]\w*(::\w+)*")
_HEADER = re.compile(r"(?!.*\.\.)[\w*][\w./*+-]*")
_HEADER_OR_NONE = re.compile(f"({_HEADER.pattern})?")
_NUMBER = re.compile(r"\d{1,9}")
_NEUTRAL_INSERTIONS = ("template", "typename", "this->")
_TYPE = re.compile(r"\w+\*?|<<<|\[\]")
_LIST_PLACEHOLDERS = {
    "short": "$TYPE $VALUES",
    "elided": "$TYPE $VALUES",
    "zeros": "",
    "launch-size": "$LIST",
    "variable-length": "$NAME $LIST $REST",
    "variable-length-zeros": "$NAME $LIST $REST",
}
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
    readers = {"alias": _alias, "shim": _shim, "rewrite": _rewrite, "lint": _lint}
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
    )
    versions.finish()
    if not shim.code and not shim.headers:
        fields.fail("kind", "a shim needs `code`, `file` or `headers`")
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


def _rewrite(fields: Fields, common: dict[str, Any]) -> Rewrite:
    matchers = (
        "names",
        "pattern",
        "ptx",
        "declarations",
        "qualifiers",
        "dependent",
        "anchors",
        "lists" if "lists" in fields else "typed",
        "diagnostic",
        "gate",
        "brackets",
    )
    if sum(key in fields for key in matchers) != 1:
        fields.fail("kind", f"a rewrite needs exactly one of: {', '.join(matchers)}")
    pattern = _pattern(fields)
    declarations = fields.section("declarations")
    ptx = read_ptx_table(fields)
    rule = Rewrite(
        **common,
        names=fields.table("names", _NAME, _QUALIFIED_NAME),
        pattern=pattern,
        replace=fields.required("replace")
        if any(key in fields for key in ("pattern", "find", "dependent", "typed")) and "lists" not in fields
        else "",
        typed=frozenset(fields.texts("typed", _TYPE)),
        lists=fields.table("lists", re.compile("|".join(_LIST_PLACEHOLDERS)), None),
        ptx=ptx if ptx.forms else None,
        declarations={name: regex for name in declarations if (regex := declarations.regex(name))},
        prefix=fields.required("prefix") if "declarations" in fields else "",
        qualifiers=fields.texts("qualifiers", _NAME),
        dependent=fields.regex("dependent"),
        diagnostic=fields.regex("diagnostic"),
        anchors=frozenset(fields.texts("anchors", _NAME)),
        find=fields.regex("find"),
        at_error=fields.flag("at-error"),
        gate=_gate(fields.section("gate")) if "gate" in fields else None,
        brackets=fields.texts("brackets", re.compile(r"[^\w\s]{2,}")),
        where=_where(fields.section("where"), pattern),
        always_guard=fields.flag("always-guard"),
        header_needs=fields.texts("header-needs", _ID),
        neutral=fields.flag("neutral"),
    )
    if bool(rule.diagnostic or rule.anchors) != bool(rule.find) and not rule.typed:
        fields.fail("find", "`find` goes with `anchors` or `diagnostic`, and they need it")
    groups = " ".join(f"${name}" for name in rule.find.compiled.groupindex) if rule.find else ""
    _check_placeholders(
        fields, "replace", rule.replace, pattern or groups + " $VALUE $TYPE" * bool(rule.typed)
    )
    for kind, replacement in rule.lists.items():
        _check_placeholders(fields, "lists", replacement, _LIST_PLACEHOLDERS[kind])
    if rule.dependent and rule.replace not in ("this->", "template"):
        fields.fail("replace", "a `dependent` rule inserts `this->` or `template`")
    if rule.brackets and len(rule.brackets) != 2:
        fields.fail("brackets", "`brackets` must list an opening and a closing bracket")
    # The safety check has to take these on trust, so there are few of them.
    may_be_neutral = bool(
        rule.gate or rule.brackets or (rule.diagnostic and rule.replace in _NEUTRAL_INSERTIONS)
    )
    if rule.neutral != may_be_neutral:
        insertions = ", ".join(_NEUTRAL_INSERTIONS)
        fields.fail(
            "neutral", f"`gate` and `brackets` rules, and those that insert {insertions}, say `neutral: true`"
        )
    return rule


def _gate(fields: Fields) -> Gate:
    macros = {name: int(value) for name, value in fields.table("macros", _NAME, _NUMBER).items()}
    newer = tuple(map(int, fields.texts("newer", _NUMBER)))
    gate = Gate(macros, fields.text("hip-macro"), newer, fields.regex("both-passes"))
    fields.finish()
    return gate if macros else fields.fail("macros", "`macros` is missing")


def _lint(fields: Fields, common: dict[str, Any]) -> Lint:
    matchers = ("names", "name-pattern", "includes", "pattern", "asm", "symbol", "typed", "analysis")
    if fields.flag("builtin") == any(key in fields for key in matchers):
        fields.fail("kind", f"a lint needs at least one of: {', '.join(matchers)}")
    severity = fields.choice("severity", Severity.ERROR)
    fields.required("severity")
    pattern, inventory = _pattern(fields), fields.text("inventory")
    return Lint(
        **common,
        severity=severity,
        message=" ".join(fields.required("message").split()),
        help=" ".join(fields.required("help").split()),
        names=frozenset(fields.texts("names", _NAME)),
        name_pattern=fields.regex("name-pattern"),
        includes=fields.texts("includes", _HEADER),
        inventory=fields.file.parent / inventory if inventory else None,
        toolkit_headers=frozenset(listed_lines(_neighbouring_file(fields, "inventory")) if inventory else ()),
        pattern=pattern,
        asm=fields.regex("asm"),
        symbol=fields.text("symbol"),
        where=_where(fields.section("where"), pattern),
        typed=frozenset(fields.texts("typed", _TYPE)),
        **(
            _analysis(fields)
            if "analysis" in fields
            else {"find": fields.regex("find")}
            if "typed" in fields
            else {}
        ),
    )


def _analysis(fields: Fields) -> dict[str, Any]:
    if fields.text("analysis") not in ANALYSES:
        fields.fail("analysis", f"`analysis` must be one of: {', '.join(sorted(ANALYSES))}")
    pattern = fields.regex("anchor-pattern")
    if not fields.texts("anchors") and not pattern:
        fields.fail("analysis", "an analysis needs `anchors` or `anchor-pattern`")
    return {
        "analysis": fields.text("analysis"),
        "anchor_pattern": pattern,
        "through_calls": fields.flag("through-calls"),
        "find": fields.regex("find") if fields.text("analysis") == "statement" else None,
        **{key: frozenset(fields.texts(key, _NAME)) for key in ("anchors", "alongside", "unless")},
    }


def _pattern(fields: Fields) -> str:
    pattern = fields.text("pattern").strip()
    if "pattern" in fields and not anchor_of(pattern):
        fields.fail("pattern", "`pattern` must hold at least one name that is not a placeholder")
    if pattern and not is_valid(pattern):
        fields.fail("pattern", "`pattern` must be one C++ expression or statement")
    return pattern


def _check_placeholders(fields: Fields, key: str, template: str, pattern: str) -> None:
    for placeholder in PLACEHOLDER.findall(template):
        if placeholder not in PLACEHOLDER.findall(pattern):
            fields.fail(key, f"{placeholder} does not appear in the pattern")


def _where(fields: Fields, pattern: str) -> Where:
    captures = {key: regex for key in fields if PLACEHOLDER.fullmatch(key) and (regex := fields.regex(key))}
    for key in captures:
        _check_placeholders(fields, key, key, pattern)
    where = Where(
        namespace=fields.text("namespace"),
        seen_by=fields.choice("seen-by", Audience.ROCM),
        without_stand_in=fields.regex("without-stand-in"),
        in_function_with=fields.regex("in-function-with"),
        constructed=fields.regex("constructed"),
        overloaded_for=fields.regex("overloaded-for"),
        unless_enabled=fields.text("unless-enabled"),
        native_warp=fields.flag("native-warp"),
        through_reference=fields.flag("through-reference"),
        unless_followed_by=fields.regex("unless-followed-by"),
        preceded_by=fields.regex("preceded-by"),
        expected=frozenset(fields.texts("expected", _TYPE)),
        alongside=frozenset(fields.texts("alongside", _NAME)),
        declarations_too=fields.flag("declarations-too"),
        gpu_file=fields.flag("gpu-file"),
        undeclared=fields.flag("undeclared"),
        captures=captures,
    )
    fields.finish()
    return where
