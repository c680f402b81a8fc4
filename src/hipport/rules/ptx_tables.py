"""Checks a rewrite's `ptx`, `ptx-words` and `ptx-choices`."""

import re

from hipport.ptx.forms import Table, check_form
from hipport.rules.fields import Fields
from hipport.syntax.patterns import PLACEHOLDER


def check_ptx_table(fields: Fields, table: Table) -> None:
    choices = fields.section("ptx-choices")
    for name, alternatives in table.choices.items():
        if not PLACEHOLDER.fullmatch(name) or not alternatives:
            choices.fail(name, f"a choice is a placeholder such as $TYPE with its alternatives, not `{name}`")
    flags = re.findall(r"(\$\w+) = (?:false|true)", " ".join(table.forms.values()))
    forms = fields.section("ptx")
    for form, replacement in table.forms.items():
        try:
            check_form(table, form)
        except ValueError as error:
            forms.fail(form, str(error))
        known = {*PLACEHOLDER.findall(re.sub(r":\$\w+\}|\$\w+\?", " ", form)), *flags}
        for placeholder in PLACEHOLDER.findall(replacement):
            if placeholder not in known:
                fields.fail("ptx", f"{placeholder} does not appear in the pattern")
