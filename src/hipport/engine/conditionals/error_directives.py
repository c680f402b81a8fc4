"""Reports an `#error` that the project's own branches for HIP lead the ROCm build into.

A project with a HIP back end of its own defines its macros for that back end when it sees hipcc. The port
compiles the CUDA back end, which may refuse them.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hipport.engine.conditionals.edit import body_span
from hipport.engine.context import Context, Hit
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.conditions import Macros
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.expansion import Reader
from hipport.syntax.preprocessor.passes import NVIDIA, ROCM_MACROS, Build, is_rocm_only


def find_reached_errors(document: Document, context: Context) -> Iterator[Hit]:
    documents = [*context.included(), document]
    if not any(_names_rocm(chain) for each in documents for chain in each.conditionals.chains):
        return
    cuda = {**context.rules.gate_macros, "__cplusplus": 201703}
    hip = document.builds[Build.HIP_DEVICE]
    as_nvcc = {**hip, **cuda}

    def on_rocm(chain: Chain) -> Macros:
        """The neutral edits make hipcc read a chain as nvcc does, unless it has a branch for ROCm."""
        return hip if _has_rocm_branch(chain) else as_nvcc

    as_cuda, own = {**NVIDIA, **cuda}, set(_own_macros(documents))
    nvidia, rocm = Reader(documents, lambda _: as_cuda, own), Reader(documents, on_rocm, own)
    errors = (document.branch_at(each.start) for each in document.directives if each.name == "error")
    for branch in dict.fromkeys(filter(None, errors)):
        # An `#error` in a chain that names ROCm is meant for it.
        if not rocm.reaches(branch) or any(_has_rocm_branch(each.chain) for each in branch.outwards()):
            continue
        if shut := [each for each in branch.outwards() if nvidia.reaches(each) is False]:
            test = body_span(shut[-1].chain.branches[0].directive)
            yield Hit(context.rules.lint("error-directive-reached"), test, "")


def _own_macros(documents: Sequence[Document]) -> Iterator[str]:
    """Those that the build is taken not to define: the marks of a back end, include guards and defaults."""
    for document in documents:
        for macro in document.macros:
            if _depends_on_rocm(document.branch_at(macro.name_start)):
                yield macro.name
        for test, then in pairwise(document.directives):
            if then.name == "define" and (name := test.wants_undefined) and then.body.split()[:1] == [name]:
                yield name


def _depends_on_rocm(branch: Branch | None) -> bool:
    return branch is not None and any(_names_rocm(each.chain) for each in branch.outwards())


def _names_rocm(chain: Chain) -> bool:
    return not chain.tested_names.isdisjoint(ROCM_MACROS)


def _has_rocm_branch(chain: Chain) -> bool:
    return any(is_rocm_only(branch.chosen_by) for branch in chain.branches)
