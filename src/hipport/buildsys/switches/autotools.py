"""Finds the options with which a configure script, or SCons, builds GPU code."""

import re

from hipport.buildsys.switches.switch_search import MAIN_SWITCH


def configure_options(script: str) -> list[str]:
    """`script` is a configure.ac, or a configure that was written by hand."""
    declared = re.findall(r"AC_ARG_(WITH|ENABLE)\(\s*\[?([\w-]+)", script)
    options = [f"--{kind.lower()}-{name.replace('_', '-')}" for kind, name in declared]
    options += re.findall(r"--(?:with|enable)-[\w-]+", script)
    main = [option for option in dict.fromkeys(options) if MAIN_SWITCH.fullmatch(option.split("-", 3)[3])]
    # An option that takes the toolkit's folder gets the stand-in's, which only with-rocm knows.
    return [
        f'{option}="$CUDA_HOME"'
        if re.search(rf"{option}(\[|@<:@)?=\W*(?i:path|dir|prefix)", script)
        else option
        for option in main[:1]
    ]


def scons_options(script: str) -> list[str]:
    variables = re.findall(r"""(?:ARGUMENTS\.get|BoolVariable)\(\s*["'](\w+)""", script)
    flags = re.findall(r"""AddOption\(\s*["'](--[\w-]+)["'][^)]*store_true""", script)
    negative = re.compile(r"(?i)(--)?(no|without|disable)")
    names = [
        name for name in [*variables, *flags] if MAIN_SWITCH.fullmatch(name) and not negative.match(name)
    ]
    return [name if name.startswith("--") else f"{name}=1" for name in names[:1]]
