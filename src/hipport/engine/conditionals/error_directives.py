"""Reports an `#error` that the project's own branches for HIP lead the ROCm build into.

A project with a HIP back end of its own defines its macros for that back end when it sees hipcc. The port
compiles the CUDA back end, which may refuse them.
"""

from collections.abc import Iterator

from hipport.engine.conditionals.edit import body_span
from hipport.engine.context import Context, Hit
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.expansion import Expander
from hipport.syntax.preprocessor.passes import NVIDIA, Build, is_rocm_only


class _OnRocm(Expander):
    """The neutral edits make hipcc read a chain as nvcc does, unless the chain has a branch for ROCm."""

    def may_take(self, branch: Branch) -> bool:
        if _has_rocm_branch(branch.chain):
            return bool(branch.chosen_by & Build.HIP_DEVICE)
        return super().may_take(branch)


def find_reached_errors(document: Document, context: Context) -> Iterator[Hit]:
    documents = [*context.included(), document]
    if not any(_has_rocm_branch(chain) for each in documents for chain in each.conditionals.chains):
        return
    cuda = {name: value for _, gate in context.rules.gates for name, value in gate.macros.items()}
    nvidia = Expander(documents, {**NVIDIA, **cuda}, ())
    rocm = _OnRocm(documents, {**document.builds[Build.HIP_DEVICE], **cuda}, ())
    for directive in (each for each in document.directives if each.name == "error"):
        branch = document.branch_at(directive.start)
        guard = document.include_guard
        around = [each for each in branch.outwards() if each.chain is not guard] if branch else []
        # An `#error` in a chain that names ROCm is meant for it.
        if any(_has_rocm_branch(each.chain) for each in around):
            continue
        shut = [each for each in around if _position(each) not in _choices(nvidia, each.chain)]
        if shut and all(_choices(rocm, each.chain) == [_position(each)] for each in around):
            test = body_span(shut[0].chain.branches[0].directive)
            yield Hit(context.rules.lint("error-directive-reached"), test, "")


def _position(branch: Branch) -> int:
    return branch.chain.branches.index(branch)


def _has_rocm_branch(chain: Chain) -> bool:
    return any(is_rocm_only(branch.chosen_by) for branch in chain.branches)


def _choices(macros: Expander, chain: Chain) -> list[int]:
    """The position after the last branch stands for taking none."""
    return macros.choices([*(branch.directive.test for branch in chain.branches), "1"])
