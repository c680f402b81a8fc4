id: bundled-kernels
kind: lint
builtin: true
summary: A copy of another project holds kernels.
reason: Bundled code is neither edited nor checked. The generated header supplies its names, which may not be enough.
severity: warning
message: "`$NAME` looks like a copy of another project, so its kernels were not converted or checked"
help: >
  To port them, list the folder under the `include` setting. If the ROCm build does without them, or they work as
  they are, list it under `exclude`.
---
id: submodule-kernels
kind: lint
builtin: true
summary: A git submodule holds kernels.
reason: Edits to a submodule would not be part of the project's commits, so it is neither edited nor checked.
severity: warning
message: "`$NAME` is a repository of its own, so its kernels were not converted or checked"
help: >
  Run `hipport convert` in that folder and commit the result there, or list the folder under the `include` setting.
  If the ROCm build does without these kernels, list it under `exclude`.
---
id: submodule-missing
kind: lint
builtin: true
summary: A git submodule is not checked out.
reason: It may hold kernels, and the generated header cannot supply the names that it uses.
severity: warning
message: the submodule `$NAME` is not checked out, so any CUDA code in it was not seen
help: Run `git submodule update --init --recursive` and convert again, or list the folder under the `exclude` setting.
---
id: ignored-kernels
kind: lint
builtin: true
summary: Files that git ignores hold kernels.
reason: They are mostly generated or downloaded, so edits to them would not last.
severity: warning
message: git ignores kernels in `$NAME`, so they were not converted or checked
help: >
  List them under the `include` setting to port them, and convert again whenever they are generated anew. If the ROCm
  build does without them, list them under `exclude`.
---
id: linked-kernels
kind: lint
builtin: true
summary: A symbolic link leads to kernels outside the project.
reason: hipport edits nothing outside the root.
severity: warning
message: "`$NAME` is a link that leads out of the project, so its kernels were not converted or checked"
help: Run `hipport convert` where the link leads, or list the link under the `exclude` setting.
