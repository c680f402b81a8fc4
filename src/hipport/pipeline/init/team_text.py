"""The text that `init` adds. `folder` is the project's root from the top of the repository, or "."."""

import re
import shlex

from hipport.pipeline.init.install_source import repository_and_revision
from hipport.project.yaml_additions import scalar

SOURCE_VARIABLE = "HIPPORT_SOURCE"
SETTINGS = """\
# hipport's settings. This file marks the root of the project that is ported to AMD GPUs.
# `hipport schema settings` prints all the settings.

# Let warnings fail `hipport check`, in the commit hook and in CI.
# strict = true

# Files that hipport neither edits nor checks.
# exclude = ["benchmarks/"]

# Sources that only the CUDA build compiles.
# cuda-only = ["src/tensorrt/"]
"""
HOOK_FILES = (
    r"(?i)(\.(cu|hip|cuh|cuhpp|cuinc|cuinl|hcu|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp"
    r"|txx)(\.in)?|\.(cmake(\.in)?|mk|mak|make|makefile|py|sh)|\.(ipynb|pyx|pxd|go|rs|cuf|f|f90|jl|m|lua"
    r"|java|kt|scala|cs|ptx|cubin|fatbin|cu\.j2|cu\.jinja)|requirements[^/]*\.txt|(^|/)(pyproject\.toml"
    r"|setup\.cfg|Cargo\.toml|CMakePresets\.json)|(^|/)(CMakeLists\.txt|(GNU)?Makefile([._-][^/]*)?"
    r"|meson\.(build|options)|go\.mod|meson_options\.txt|configure(\.ac)?|SCons(truct|cript)"
    r"|MANIFEST\.in))$"
)
"""As in .pre-commit-hooks.yaml, which is not installed."""


def hook(folder: str, source: str | None) -> str:
    """With no repository for pre-commit to clone, it runs the hipport that is on PATH."""
    if origin := repository_and_revision(source):
        head, keys = f"- repo: {scalar(origin[0])}\n  rev: {scalar(origin[1])}\n", []
    else:
        head = "- repo: local\n"
        keys = ["name: hipport check", "entry: hipport check", "language: system", "require_serial: true"]
        keys.append(f"files: {scalar(HOOK_FILES)}")
    keys += [f"exclude: {scalar(f'^(?!{re.escape(folder)}/)')}"] if folder != "." else []
    return f"{head}  hooks:\n    - id: hipport-check\n" + "".join(f"      {key}\n" for key in keys)


def job_name(folder: str) -> str:
    return "-".join(["hipport", *re.findall(r"[A-Za-z0-9_]+", folder)])


def folder_argument(folder: str) -> str:
    return "" if folder == "." else " " + shlex.quote(f"./{folder}")


def _install(source: str | None) -> str:
    missing = "set this CI variable to git+URL@TAG-OR-COMMIT of hipport"
    return "pip install " + (shlex.quote(source) if source else f'"${{{SOURCE_VARIABLE}:?{missing}}}"')


def github_workflow(name: str, folder: str, source: str | None) -> str:
    variable = f"        env:\n          {SOURCE_VARIABLE}: ${{{{ vars.{SOURCE_VARIABLE} }}}}\n"
    return f"""\
# Fails when the AMD port falls behind the CUDA sources. It needs no GPU and no toolkit.
name: {name}
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: recursive
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: {scalar(_install(source))}
{"" if source else variable}\
      - run: {scalar(f"hipport check --output-format github{folder_argument(folder)}")}
"""


def gitlab_job(name: str, folder: str, source: str | None, stage: str) -> str:
    """The pipeline's own image and scripts would not suit it, but its runners do."""
    argument = folder_argument(folder)
    return f"""\
# Fails when the AMD port falls behind the CUDA sources. It needs no GPU and no toolkit.
{name}:
  stage: {scalar(stage)}
  needs: []
  image: python:3.12
  inherit:
    default: [tags]
  variables:
    GIT_SUBMODULE_STRATEGY: recursive
  script:
    - {scalar(_install(source))}
    - {scalar(f"hipport check --output-format gitlab -o {name}.json{argument} || [ $? = 1 ]")}
    - {scalar(f"hipport check{argument}")}
  artifacts:
    when: always
    reports:
      codequality: {name}.json
"""
