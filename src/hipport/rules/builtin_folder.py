"""Where the built-in rules lie. The cache needs that, and must not wait for the rules' classes to load."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the rules inside the package. A checkout has them at its top.
BUILTIN_FOLDER = next(
    (f for f in [_PACKAGE / "builtin_rules"] if f.is_dir()), _PACKAGE.parent.parent / "rules"
)
