"""The result of comparing the name tables with installed headers."""

from collections.abc import Iterator, Mapping, Sequence

from hipport.report.text import Line, counted
from hipport.toolchain.audit import Audit


def audit_lines(result: Audit, verbose: bool) -> Iterator[Line]:
    """Unless `verbose`, differences that do not break an alias are only counted."""
    if result.skipped:
        yield [(result.rule.id, "bold"), f": skipped, since {result.skipped}"]
        return
    yield [(result.rule.id, "bold"), f": {counted(len(result.rule.names), 'name')} with a HIP equivalent"]
    for title, lines, always in (
        ("missing from these HIP headers", result.missing_twins, True),
        ("with an equivalent in these headers but none in the table", result.new_twins, verbose),
        ("in these CUDA headers but not in the table", result.unlisted, verbose),
        ("with another signature", result.signatures, verbose),
        ("with another value", result.values, verbose),
    ):
        if lines:
            yield [f"  {len(lines)} {title}"]
            yield from ([f"    {line}"] for line in lines if always)


def superfluous_lines(names_by_rule: Mapping[str, Sequence[str]]) -> Iterator[Line]:
    for rule_id, names in sorted(names_by_rule.items()):
        yield [
            (rule_id, "bold"),
            f": may no longer be needed for {', '.join(names)}, which this HIP declares",
        ]
